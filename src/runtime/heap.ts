import { Buffer } from 'node:buffer';
import { PigError } from '../diagnostics/diagnostic.ts';
import { startKernels } from './kernels.ts';

export const KB = 1024;
export const MB = 1024 * KB;

// Each thread has one heap, which never grows or moves, so an address is a plain number and the views are constants.
// Only the pages that are touched take up memory.
const HEAP_SIZE = 2047 * MB;
/** Always zero, which in every layout reads as null. The kernels' own data lies below it. */
export const ZEROS = 64 * KB;
export const SCRATCH_START = 2 * MB;
export const SCRATCH_END = 514 * MB;
/** Follows every buffer, for the kernels to run over its end. */
const SLACK = 128;

/** With a shape that nothing else shares, V8 need not check a view again after each call. */
const ownShape = <View extends object>(view: View): View =>
  Object.setPrototypeOf(view, Object.create(Object.getPrototypeOf(view)));

const started = startKernels(HEAP_SIZE);
export const kernels = started.kernels;
export const u8 = ownShape(new Uint8Array(started.buffer));
export const i32 = ownShape(new Int32Array(started.buffer));
export const view = ownShape(new DataView(started.buffer));
export const heapBuffer = Buffer.from(started.buffer);

let untouched = SCRATCH_END + SLACK;
let released: number[][] = [];

export function tooLarge(): PigError {
  return new PigError('row-too-large', 'a row is too large to hold', {
    hint: 'one row may take up to 256 MB, not counting the bags that a GROUP makes',
  });
}

const sizeClass = (size: number): number => 32 - Math.clz32(Math.max(size, 64) - 1);

/** The size that `allocate` really gives. V8 keeps a power from `**` as a double, and then every address made from it. */
export const roundedSize = (size: number): number => (size > 1024 * MB ? size : 1 << sizeClass(size));

/** The bytes are not cleared. */
export function allocate(size: number): number {
  const reused = released[sizeClass(size)]?.pop();
  if (reused !== undefined) return reused;
  const address = untouched;
  if (size > HEAP_SIZE || address + roundedSize(size) + SLACK > HEAP_SIZE) throw tooLarge();
  untouched += roundedSize(size) + SLACK;
  return address;
}

export function release(address: number, size: number): void {
  if (address === 0) return;
  released[sizeClass(size)] ??= [];
  released[sizeClass(size)].push(address);
}

/** Forgets every allocation. The next stage then uses the same pages, which is far cheaper than touching new ones. */
export function resetHeap(): void {
  untouched = SCRATCH_END + SLACK;
  released = [];
}
