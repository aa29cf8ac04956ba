import { readFileSync } from 'node:fs';
import { builtFile } from '../built.ts';

/** The SIMD loops of kernels/. Numbers are heap addresses, and a function that writes returns where it stopped. */
export interface Kernels {
  copyBytes(target: number, start: number, end: number): number;
  equalBytes(left: number, right: number, length: number): 0 | 1;
  compareBytes(left: number, leftEnd: number, right: number, rightEnd: number): number;
  /** Compares UTF-8 text in the order of its UTF-16 form. */
  compareUtf16(left: number, leftEnd: number, right: number, rightEnd: number): number;
  /** Gives `end` if the byte is not there. */
  findByte(start: number, end: number, byte: number): number;
  /** Gives the end of the first place that holds a text, which may not be empty; or 0. */
  findText(start: number, end: number, text: number, length: number): number;
  isAscii(start: number, end: number): 0 | 1;
  /** Writes the bytes 0 and 1 as two bytes each, and ends the text with a 0. */
  putKeyText(target: number, start: number, end: number, utf16: 0 | 1): number;

  /**
   * Lists in `marks` the address before the text and that of each delimiter and line feed. Lists in `rows` the `i32`
   * index of the first mark and of each line feed's. Gives four times the number of lines, plus 2 if there may be a
   * carriage return, plus 1 if there may be more than ASCII.
   */
  indexLines(start: number, end: number, delimiter: number, marks: number, rows: number): number;
  /** Turns CR and CRLF into LF, in place. */
  unifyLineEnds(start: number, end: number): number;
  /** Lists the places of some characters. Bit `h` of the byte at `characters + l` stands for the character `16h + l`. */
  findAll(start: number, end: number, characters: number, target: number): number;
  /** Lists the start and the end of each token between such characters. */
  splitTokens(start: number, end: number, separators: number, target: number): number;

  /** Gives the lowest int for anything but plain digits. The other scans give NaN. */
  scanInt(start: number, end: number): number;
  scanLong(start: number, end: number): number;
  scanFloat(start: number, end: number): number;
  scanDouble(start: number, end: number): number;
  /** Prints a safe integer. */
  putWhole(target: number, value: number): number;
  /** Gives 0 for a double that needs an exponent, and for a few others. */
  putDouble(target: number, value: number): number;

  compareKeys(left: number, right: number): number;
  /** Lists records in the order of their keys, eight bytes apart, and gives their number. Needs 24 bytes for each. */
  sortRecords(start: number, end: number, entries: number): number;
  /** The size of the first records of such a list, up to the one with which it is `enough`. */
  sizeOfSorted(first: number, end: number, enough: number): number;
  /** Copies that many bytes of them, and gives the entry after the last. */
  gatherSorted(first: number, target: number, size: number): number;
  /**
   * Finds or adds the keys of up to 1,024 records, lists each one's area, and gives their number. `state` holds four
   * `i32`: where the next entry goes, the limit for entries, the number of entries, and the size of an area.
   */
  locateGroups(start: number, end: number, slots: number, mask: number, state: number, areas: number): number;
  rehash(old: number, oldMask: number, slots: number, mask: number): void;
  /** Replaces each record's size with the address of the next record that has its key, or 0. */
  buildJoinTable(start: number, end: number, slots: number, mask: number): void;
  /** Lists the first match, or 0, for each of up to 1,024 records, and gives their number. */
  probeJoinTable(start: number, end: number, slots: number, mask: number, matches: number): number;
  /**
   * Copies records to `target` in the order of up to 1,024 buckets: by range if `bounds` lists records, else by hash.
   * Leaves at `totals` each bucket's end offset, then each one's count. Uses two bytes a record after those.
   */
  scatter(start: number, end: number, buckets: number, bounds: number, totals: number, target: number): void;
}

declare const WebAssembly: {
  Memory: new (size: { initial: number; maximum: number }) => { buffer: ArrayBuffer };
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: Kernels };
};

const WASM_PAGE = 65536;

export function startKernels(size: number): { kernels: Kernels; buffer: ArrayBuffer } {
  const memory = new WebAssembly.Memory({ initial: size / WASM_PAGE, maximum: size / WASM_PAGE });
  const module = new WebAssembly.Module(readFileSync(builtFile('kernels.wasm')));
  return { kernels: new WebAssembly.Instance(module, { env: { memory } }).exports, buffer: memory.buffer };
}
