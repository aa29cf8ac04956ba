import { load } from '../built.ts';
import { PigError } from '../diagnostics/diagnostic.ts';
import type { FileSystem } from '../fs/file-system.ts';
import { HeldFiles } from '../fs/held-files.ts';
import { exists, remove, walk } from '../fs/operations.ts';
import { isHidden } from '../fs/paths.ts';
import { isRemote, join } from '../fs/urls.ts';
import { u8 } from '../runtime/heap.ts';
import { fieldsPrinter } from '../runtime/printing.ts';
import { Region } from '../runtime/region.ts';
import { keep, scratch, scratchRoom } from '../runtime/scratch.ts';
import { printer } from '../values/print.ts';
import { fieldType, unnamedTuple } from '../values/types.ts';
import type { Tuple } from '../values/value.ts';
import type { Codec } from './compression/codec.ts';
import { codecOfName } from './compression/index.ts';
import type { FormatDefinition, Part, TupleWriter } from './definition.ts';
import { LINE_FEED, parseDelimiter } from './delimiter.ts';
import { encodedFile } from './output-file.ts';

const MAX_HELD = 64 * 1024 * 1024;
/** What the smallest buffer takes. */
const BUFFER_COST = 4096;
/** File systems take names of 255 bytes, and a task's number and an extension follow. */
const MAX_NAME_BYTES = 232;
const DIGEST_LENGTH = 16;
/** Holds an empty file for each task that has begun, until all are done. */
const BEGUN = '_begun';

interface Settings {
  readonly keys: readonly number[];
  readonly delimiter: number;
  readonly dropsKeys: boolean;
  readonly codec: Codec | undefined;
}

/** A name that is too long is cut, and ends in a digest of the whole. */
function fitted(name: string): string {
  if (Buffer.byteLength(name) <= MAX_NAME_BYTES) return name;
  const digest = load<typeof import('node:crypto')>('node:crypto').createHash('sha256').update(name).digest('hex');
  const { read } = new TextEncoder().encodeInto(name, new Uint8Array(MAX_NAME_BYTES - DIGEST_LENGTH - 1));
  return `${name.slice(0, read)}~${digest.slice(0, DIGEST_LENGTH)}`;
}

/** A key can never name a place outside the output's folder, nor one that LOAD would pass over. */
function folderName(key: string): string {
  if (key === '.' || key === '..') return '-'.repeat(key.length);
  const name = key.replace(/[/\0]/g, '-') || 'null';
  return isHidden(name) ? `%${name.charCodeAt(0).toString(16).toUpperCase()}${name.slice(1)}` : name;
}

/** Holds each key's lines and appends them now and then, so that any number of keys needs one open file. */
class KeyedWriter implements TupleWriter {
  private readonly settings: Settings;
  private readonly part: Part;
  private readonly files: FileSystem;
  private readonly printKeys: readonly ((tuple: Tuple) => string)[];
  private readonly print: (tuple: Tuple) => number;
  private readonly buffers = new Map<string, Region>();
  private readonly extension: string;
  /** How the names of this task's files end. */
  private readonly suffix: string;
  /** Remote files are slow to append to, or cannot be. */
  private readonly remote: HeldFiles | undefined;
  private held = 0;
  private written = 0;

  constructor(settings: Settings, part: Part, files: FileSystem) {
    this.settings = settings;
    this.part = part;
    this.files = files;
    this.printKeys = settings.keys.map((index) => {
      const print = printer(fieldType(part.tuple, index));
      return (tuple) => folderName(print(tuple[index]));
    });
    const types = this.withoutKeys((part.tuple.fields ?? []).map((field) => field.type));
    this.print = fieldsPrinter(unnamedTuple(types), settings.delimiter, 'store');
    this.extension = settings.codec?.extensions[0] ?? '';
    const digits = String(part.number).padStart(4, '0');
    this.suffix = `-${digits.slice(0, -3)},${digits.slice(-3)}${this.extension}`;
    if (isRemote(part.folder)) this.remote = new HeldFiles();
    else this.removeEarlierAttempt();
  }

  write(tuple: Tuple): void {
    const { keys, delimiter, dropsKeys } = this.settings;
    const missing = keys.find((index) => index >= tuple.length);
    if (missing !== undefined) {
      throw new PigError(
        'no-such-field',
        `MultiStorage splits by field ${missing}, but a row has ${tuple.length} fields`,
        {
          hint: 'fields are counted from 0',
        },
      );
    }
    const folder = this.printKeys.map((print) => print(tuple)).join('/');
    const buffer = this.buffers.get(folder) ?? new Region();
    if (buffer.length === 0) {
      this.buffers.set(folder, buffer);
      this.held += BUFFER_COST;
    }
    const fields = this.withoutKeys(tuple);
    const start = this.print(fields);
    // Pig leaves the delimiter that stood before a dropped last field.
    if (dropsKeys && fields.length > 0 && keys.includes(tuple.length - 1)) u8[keep(scratchRoom(1) + 1)] = delimiter;
    u8[keep(scratchRoom(1) + 1)] = LINE_FEED;
    buffer.append(start, scratch.top);
    this.held += (scratch.top - start) * 3;
    scratch.top = start;
    if (this.held > Math.min(this.part.memory, MAX_HELD)) this.flush();
  }

  close(): number {
    this.flush();
    this.remote?.sendTo(this.files);
    return this.written;
  }

  private withoutKeys<Item>(items: readonly Item[]): readonly Item[] {
    return this.settings.dropsKeys ? items.filter((_, index) => !this.settings.keys.includes(index)) : items;
  }

  /** Files are only ever appended to, since a file system may take two keys, such as `a` and `A`, for one name. */
  private removeEarlierAttempt(): void {
    const mark = join(this.part.folder, BEGUN, this.part.name);
    if (exists(mark)) {
      walk(this.part.folder, ({ path, status }) => {
        if (status.isFile() && path.endsWith(this.suffix)) remove(path);
      });
    }
    this.files.create(mark, 'replace').close();
  }

  private flush(): void {
    for (const [folder, buffer] of this.buffers) {
      const names = folder.split('/');
      const folders = names.map((name) => fitted(name) + this.extension);
      const path = join(this.part.folder, ...folders, fitted(names.join('-')) + this.suffix);
      const file = encodedFile(this.remote?.append(path) ?? this.files.create(path, 'append'), this.settings.codec);
      file.write(u8, buffer.start, buffer.length);
      file.close();
      this.written += file.bytes;
      buffer.free();
    }
    this.buffers.clear();
    this.held = 0;
  }
}

export const multiStorage: FormatDefinition = {
  storer([, keyList = '', compression = 'none', delimiter, dropsKeys]) {
    if (!/^\s*\d+\s*(,\s*\d+\s*)*$/.test(keyList)) {
      throw new PigError(
        'bad-format-argument',
        "MultiStorage's second argument must give the positions of its key fields",
        {
          hint: "such as MultiStorage('out', '0')",
        },
      );
    }
    const settings = {
      keys: keyList.split(',').map(Number),
      delimiter: parseDelimiter(delimiter),
      dropsKeys: dropsKeys?.toLowerCase() === 'true',
      codec: codecOfName(`.${compression.toLowerCase().replace('zstd', 'zst')}`),
    };
    return {
      kind: 'tuples',
      open: (part, files) => new KeyedWriter(settings, part, files),
      finish: ({ folder }) => (isRemote(folder) ? undefined : remove(join(folder, BEGUN))),
    };
  },
};
