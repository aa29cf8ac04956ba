import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { KB } from '../../runtime/heap.ts';
import { cutShort, DamagedData } from './codec.ts';

// compress-utils holds the reference libraries as WebAssembly. Its JavaScript starts only asynchronously, and tasks
// cannot wait, so its C interface (compress_utils.h) is called here.

const ALGORITHMS = { zstd: 0, bz2: 3, snappy: 7 };
const STATUS = { ok: 0, outputFull: 3, truncated: 8 };
const STOP_AT_END = 1;
const OUTPUT_CHUNK = 128 * KB;
/** WASI's EBADF. The C library asks about files as it starts, and there are none. */
const NO_SUCH_FILE = 8;

export type Algorithm = keyof typeof ALGORITHMS;
type Direction = 'compress' | 'decompress';
type Functions = Readonly<Record<string, (...args: number[]) => number>>;

interface Memory {
  readonly buffer: ArrayBuffer;
}

declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: Functions & { memory: Memory } };
};

/** One direction of one algorithm. All of a thread's streams share it. */
class Library {
  private readonly algorithm: number;
  private readonly direction: Direction;
  private readonly functions: Functions;
  private readonly memory: Memory;
  /** The address of the number that a call takes or gives by reference. A second one follows it. */
  private readonly cell: number;

  constructor(algorithm: Algorithm, direction: Direction) {
    const entry = createRequire(import.meta.url).resolve(`compress-utils/${algorithm}/${direction}`);
    const module = new WebAssembly.Module(readFileSync(join(dirname(entry), `${algorithm}.wasm`)));
    const system = new Proxy({}, { get: () => () => NO_SUCH_FILE });
    const { exports } = new WebAssembly.Instance(module, { wasi_snapshot_preview1: system });
    this.algorithm = ALGORITHMS[algorithm];
    this.direction = direction;
    this.functions = exports;
    this.memory = exports.memory;
    this.functions._initialize();
    this.cell = this.functions.cu_alloc(8);
  }

  /** Gives a stream's handle. Levels run from 1 to 10, and are for compressing. */
  open(level?: number): number {
    this.check(this.ofStream(level ? 'create' : 'create_ex')(this.algorithm, level ?? STOP_AT_END, this.cell));
    return this.readCell();
  }

  /** The input that followed a compressed stream's end, once that is reached. */
  leftOver(stream: number): Uint8Array | undefined {
    if (this.ofStream('eof')(stream) === 0) return undefined;
    this.check(this.ofStream('unused')(stream, this.cell + 4, this.cell));
    return this.resultAt(this.readCell(4));
  }

  close(stream: number): void {
    this.ofStream('destroy')(stream);
  }

  /** Passes bytes through a stream, or with none ends it. */
  *pump(stream: number, bytes?: Uint8Array): Generator<Uint8Array> {
    const { input, output } = this.stage(bytes ?? new Uint8Array(0), OUTPUT_CHUNK);
    try {
      // The stream keeps the input for which it had no room.
      for (let [length, status] = [bytes?.length ?? 0, STATUS.outputFull]; status !== STATUS.ok; length = 0) {
        this.writeCell(OUTPUT_CHUNK);
        status = bytes
          ? this.ofStream('write')(stream, length && input, length, output, this.cell)
          : this.ofStream('finish')(stream, output, this.cell);
        if (status !== STATUS.outputFull) this.check(status);
        if (this.readCell() > 0) yield this.resultAt(output);
      }
    } finally {
      this.functions.cu_free(input);
    }
  }

  /** Converts one whole block, whose result has at most `most` bytes. */
  block(bytes: Uint8Array, most: number): Uint8Array {
    const { input, output } = this.stage(bytes, most);
    try {
      this.writeCell(most);
      this.check(this.functions[`cu_${this.direction}`](this.algorithm, input, bytes.length, output, this.cell, 1));
      return this.resultAt(output);
    } finally {
      this.functions.cu_free(input);
    }
  }

  private ofStream(name: string): Functions[string] {
    return this.functions[`cu_${this.direction}_stream_${name}`];
  }

  /** Copies bytes in, with room for a result after them. */
  private stage(bytes: Uint8Array, room: number): { input: number; output: number } {
    const input = this.functions.cu_alloc(bytes.length + room) >>> 0;
    if (input === 0) throw new DamagedData('it needs too much memory');
    new Uint8Array(this.memory.buffer).set(bytes, input);
    return { input, output: input + bytes.length };
  }

  /** A copy, since another stream may grow the memory, which would empty a view. */
  private resultAt(address: number): Uint8Array {
    return Buffer.from(new Uint8Array(this.memory.buffer, address, this.readCell()));
  }

  private readCell(offset = 0): number {
    return new DataView(this.memory.buffer).getUint32(this.cell + offset, true);
  }

  private writeCell(value: number): void {
    new DataView(this.memory.buffer).setUint32(this.cell, value, true);
  }

  private check(status: number): void {
    if (status === STATUS.ok) return;
    if (status === STATUS.truncated) throw cutShort();
    const text = Buffer.from(this.memory.buffer, this.functions.cu_last_error());
    throw new DamagedData(text.toString('utf8', 0, text.indexOf(0)) || 'its data is corrupt');
  }
}

const libraries = new Map<string, Library>();

export function libraryFor(algorithm: Algorithm, direction: Direction): Library {
  const key = `${algorithm}/${direction}`;
  const library = libraries.get(key) ?? new Library(algorithm, direction);
  libraries.set(key, library);
  return library;
}
