import { join } from 'node:path';
import { PigError } from '../diagnostics/diagnostic.ts';
import type { FileSystem } from '../fs/file-system.ts';
import { u8 } from '../runtime/heap.ts';
import { fieldsPrinter } from '../runtime/printing.ts';
import { Region } from '../runtime/region.ts';
import { keep, scratch, scratchRoom } from '../runtime/scratch.ts';
import { printer } from '../values/print.ts';
import { fieldType, unnamedTuple } from '../values/types.ts';
import type { Tuple } from '../values/value.ts';
import type { FormatDefinition, Part, TupleWriter } from './definition.ts';
import { parseDelimiter } from './delimiter.ts';

const LINE_FEED = 10;
const MAX_HELD = 64 * 1024 * 1024;
/** What the smallest buffer takes. */
const BUFFER_COST = 4096;

interface Settings {
  readonly keys: readonly number[];
  readonly delimiter: number;
  readonly dropsKeys: boolean;
}

/** A key can never name a place outside the output's folder. */
function folderName(key: string): string {
  if (key === '.' || key === '..') return '-'.repeat(key.length);
  return key.replace(/[/\0]/g, '-') || 'null';
}

/** Holds each key's lines and appends them now and then, so that any number of keys needs one open file. */
class KeyedWriter implements TupleWriter {
  private readonly settings: Settings;
  private readonly part: Part;
  private readonly files: FileSystem;
  private readonly printKeys: readonly ((tuple: Tuple) => string)[];
  private readonly print: (tuple: Tuple) => number;
  private readonly buffers = new Map<string, Region>();
  /** In lower case, since a file system may take two keys for one name. */
  private readonly begun = new Set<string>();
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
    return this.written;
  }

  private withoutKeys<Item>(items: readonly Item[]): readonly Item[] {
    return this.settings.dropsKeys ? items.filter((_, index) => !this.settings.keys.includes(index)) : items;
  }

  private flush(): void {
    const digits = String(this.part.number).padStart(4, '0');
    const suffix = `-${digits.slice(0, -3)},${digits.slice(-3)}`;
    for (const [folder, buffer] of this.buffers) {
      const path = join(this.part.folder, folder, folder.replaceAll('/', '-') + suffix);
      // A task that runs again starts each file afresh.
      const file = this.files.create(path, this.begun.has(folder.toLowerCase()) ? 'append' : 'replace');
      this.begun.add(folder.toLowerCase());
      file.write(u8, buffer.start, buffer.length);
      file.close();
      this.written += buffer.length;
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
    if (['gz', 'bz2'].includes(compression.toLowerCase())) {
      throw new PigError('not-supported', 'compressed output is not supported yet');
    }
    const settings = {
      keys: keyList.split(',').map(Number),
      delimiter: parseDelimiter(delimiter),
      dropsKeys: dropsKeys?.toLowerCase() === 'true',
    };
    return { kind: 'tuples', open: (part, files) => new KeyedWriter(settings, part, files) };
  },
};
