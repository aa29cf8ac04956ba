export const OPEN_PAREN = 0x28;
export const CLOSE_PAREN = 0x29;
export const OPEN_BRACKET = 0x5b;
export const CLOSE_BRACKET = 0x5d;
export const OPEN_BRACE = 0x7b;
export const CLOSE_BRACE = 0x7d;
export const COMMA = 0x2c;
export const HASH = 0x23;
export const END = -1;

/** The characters that give the text of a tuple, a bag or a map its shape. */
export const MARKS = '()[]{},#';

/** Moves through a text from mark to mark. The places of its marks are `places[next]` up to `places[stop]`. */
export class Cursor {
  readonly bytes: Uint8Array;
  /** The place after the last mark that was passed. */
  at: number;
  next: number;
  private readonly places: Int32Array;
  private readonly stop: number;

  constructor(bytes: Uint8Array, start: number, places: Int32Array, next: number, stop: number) {
    this.bytes = bytes;
    this.at = start;
    this.places = places;
    this.next = next;
    this.stop = stop;
  }

  static over(bytes: Uint8Array, start: number, end: number): Cursor {
    const places: number[] = [];
    for (let at = start; at < end; at++) if (IS_MARK[bytes[at]]) places.push(at);
    return new Cursor(bytes, start, Int32Array.from(places), 0, places.length);
  }

  /** A cursor over the item that was just passed, which began at `start` with the mark `first` ahead of it. */
  overItem(start: number, first: number): Cursor {
    return new Cursor(this.bytes, start, this.places, first, this.next - 1);
  }

  /** Moves past the next of two marks, and tells which it was. */
  skipPast(mark: number, other: number = mark): number {
    const { bytes, places, stop } = this;
    for (let index = this.next; index < stop; index++) {
      const byte = bytes[places[index]];
      if (byte === mark || byte === other) return this.pass(index, byte);
    }
    return END;
  }

  /** Moves past the next comma or `closer` outside brackets. In a map, a closer of the wrong kind is plain text. */
  skipItem(closer: number): number {
    const { bytes, places, stop } = this;
    let awaited: number[] | undefined;
    for (let index = this.next; index < stop; index++) {
      const byte = bytes[places[index]];
      if (byte === OPEN_PAREN || byte === OPEN_BRACKET || byte === OPEN_BRACE) {
        awaited ??= [];
        awaited.push(byte === OPEN_PAREN ? CLOSE_PAREN : byte === OPEN_BRACKET ? CLOSE_BRACKET : CLOSE_BRACE);
      } else if (byte !== HASH) {
        if (awaited === undefined || awaited.length === 0)
          return this.pass(index, byte === COMMA || byte === closer ? byte : END);
        if (byte === awaited.at(-1)) awaited.pop();
        else if (byte !== COMMA && closer !== CLOSE_BRACKET) return END;
      }
    }
    return END;
  }

  isAt(mark: number): boolean {
    return this.next < this.stop && this.places[this.next] === this.at && this.bytes[this.at] === mark;
  }

  /** Goes back before the mark that was just passed. */
  retreat(): void {
    this.at--;
    this.next--;
  }

  private pass(index: number, result: number): number {
    this.at = this.places[index] + 1;
    this.next = index + 1;
    return result;
  }
}

const IS_MARK = new Uint8Array(256);
for (const mark of MARKS) IS_MARK[mark.charCodeAt(0)] = 1;
