import { PigError } from '../diagnostics/diagnostic.ts';
import type { FileSystem } from '../fs/file-system.ts';
import { KB, kernels, u8 } from '../runtime/heap.ts';
import { replaceDelimiter } from '../runtime/line-tuples.ts';
import { Region } from '../runtime/region.ts';
import type { Split } from '../runtime/split.ts';
import { type ByteSource, openLines, sourceOf } from './byte-source.ts';
import { CARRIAGE_RETURN, LINE_FEED } from './delimiter.ts';

const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];
const CHUNK = 32 * KB;
/** Parts the fields in place of a delimiter that is in a tag, as the comma is in `red-0,000`. No path has it. */
const STAND_IN = 0;

export interface Tagging {
  readonly tag: string;
  /** What parts the fields in the file. */
  readonly delimiter: number;
  /** What parts them in the tagged lines. */
  readonly separator: number;
}

export function separatorFor(tags: readonly string[], delimiter: number): number {
  return tags.some((tag) => Buffer.from(tag).includes(delimiter)) ? STAND_IN : delimiter;
}

function cannotTag(path: string, reason: string): PigError {
  return new PigError('bad-tag', `cannot tag the lines of '${path}': ${reason}`, {
    hint: "rename the file; if this script writes it, put 'exec;' before the LOAD",
  });
}

function swapDelimiter(start: number, end: number, path: string, { delimiter, separator }: Tagging): void {
  if (kernels.findByte(start, end, separator) < end) {
    throw cannotTag(path, "it has a zero byte, and a file's name has the delimiter");
  }
  replaceDelimiter(start, end, delimiter, separator);
}

function* taggedChunks(split: Split, files: FileSystem, tagging: Tagging): Generator<Uint8Array> {
  const prefix = Buffer.concat([Buffer.from(tagging.tag), Buffer.of(tagging.separator)]);
  const source = openLines(split, files);
  const [input, output] = [new Region(), new Region()];
  const tag = input.reserve(prefix.length + CHUNK);
  const start = tag + prefix.length;
  u8.set(prefix, tag);
  try {
    for (let previous = LINE_FEED, end = start + CHUNK, isFirst = true; end === start + CHUNK; isFirst = false) {
      end = start + source.read(start, CHUNK);
      if (tagging.separator !== tagging.delimiter) swapDelimiter(start, end, split.path, tagging);
      const hasMark = BYTE_ORDER_MARK.every((byte, index) => start + index < end && u8[start + index] === byte);
      let at = isFirst && split.start === 0 && hasMark ? start + BYTE_ORDER_MARK.length : start;
      for (let nextReturn = 0; at < end; ) {
        if (previous === LINE_FEED || (previous === CARRIAGE_RETURN && u8[at] !== LINE_FEED)) output.append(tag, start);
        if (nextReturn < at) nextReturn = kernels.findByte(at, end, CARRIAGE_RETURN);
        const stop = Math.min(kernels.findByte(at, nextReturn, LINE_FEED) + 1, end);
        output.append(at, stop);
        previous = u8[stop - 1];
        at = stop;
      }
      yield u8.subarray(output.start, output.at);
      output.clear();
    }
  } finally {
    source.close();
    input.free();
    output.free();
  }
}

/** A split's lines, each with the tag as a first field. */
export function openTaggedLines(split: Split, files: FileSystem, tagging: Tagging): ByteSource {
  if (/[\r\n]/.test(tagging.tag) || Buffer.from(tagging.tag).includes(tagging.separator)) {
    throw cannotTag(split.path, 'its name has the delimiter or a line end');
  }
  return sourceOf(taggedChunks(split, files, tagging));
}
