import { Bag, type Tuple } from '../values/value.ts';
import { spillFileOf } from './blocks.ts';
import { decodeValue, encodeValue } from './boxed-payloads.ts';
import { u8 } from './heap.ts';
import { scratch, scratchRoom } from './scratch.ts';
import { readSpilled } from './spill-file.ts';

/** A boxed bag of more tuples than this lies in a file, and a record holds only its place. */
export const LARGE_BAG = 32_768;
const WINDOW_TUPLES = 1024;

let owner = 0;
/** Where other tasks cannot read the file, a record must hold all the tuples. */
export const largeBags = { areShared: true };

/** The file lasts until this number is released, as an exchange's does. */
export function keepLargeBagsUnder(exchange: number, isShared: boolean): void {
  owner = exchange;
  largeBags.areShared = isShared;
}

/** For each window of tuples: a file's descriptor, a position and a length. */
export type Windows = readonly (readonly [number, number, number])[];

function* readWindows(windows: Windows): Generator<Tuple> {
  for (const [descriptor, position, length] of windows) {
    readSpilled(descriptor, position, length, u8, scratchRoom(length));
    yield* decodeValue(scratch.top) as Tuple[];
  }
}

export class LargeBag extends Bag {
  readonly windows: Windows;

  constructor(windows: Windows, size: number) {
    super({ [Symbol.iterator]: () => readWindows(windows) }, size);
    this.windows = windows;
  }
}

/** Collects any number of tuples into a boxed bag. */
export class BagBuilder {
  private tuples: Tuple[] = [];
  private size = 0;
  private readonly windows: [number, number, number][] = [];

  static copy(bag: Bag): Bag {
    const builder = new BagBuilder();
    for (const tuple of bag) builder.add(tuple);
    return builder.finish();
  }

  add(tuple: Tuple): void {
    this.tuples.push(tuple);
    if (++this.size > LARGE_BAG && this.tuples.length >= WINDOW_TUPLES) this.spill();
  }

  finish(): Bag {
    if (this.size <= LARGE_BAG) return Bag.of(this.tuples);
    this.spill();
    return new LargeBag(this.windows, this.size);
  }

  private spill(): void {
    const file = spillFileOf(owner);
    for (let first = 0; first < this.tuples.length; first += WINDOW_TUPLES) {
      const start = encodeValue(this.tuples.slice(first, first + WINDOW_TUPLES));
      this.windows.push([file.descriptor, file.append(start, scratch.end), scratch.end - start]);
      scratch.top = start;
    }
    this.tuples = [];
  }
}
