import { dateOfEpochDay, dayOfMillis, millisOfDay } from './calendar.ts';
import { putClock, putIsoOffset, putPadded, putTwoDigits } from './date-digits.ts';
import { DateScanner, LETTER_T, MALFORMED, MINUS } from './date-scanner.ts';
import { readIsoLocal } from './iso-date.ts';
import { defaultZone, instantOfLocal, offsetAt, type Zone } from './zone.ts';

/** Room for any ISO text that `putIso` writes. */
export const ISO_SIZE = 48;

const scanner = new DateScanner();
const printed = new Uint8Array(ISO_SIZE);
let decoder: InstanceType<typeof TextDecoder> | undefined;

/** An instant, and the zone that it is shown in. The zone plays no part in comparisons. */
export class DateTime {
  readonly millis: number;
  readonly zone: Zone;

  constructor(millis: number, zone: Zone = defaultZone()) {
    this.millis = millis;
    this.zone = zone;
  }

  /** Reads ISO 8601 text, keeping its offset. Text with no offset is a time in `zone`. Null if it is malformed. */
  static parse(text: string, zone: Zone = defaultZone()): DateTime | null {
    return readIso(scanner.startText(text), zone);
  }

  /** The same as `parse`, for UTF-8. */
  static parseBytes(bytes: Uint8Array, start: number, end: number, zone: Zone = defaultZone()): DateTime | null {
    return readIso(scanner.start(bytes, start, end), zone);
  }

  /** Milliseconds east of UTC, at this instant. */
  offset(): number {
    return offsetAt(this.zone, this.millis);
  }

  /** The wall-clock time, in milliseconds since 1970. */
  local(): number {
    return this.millis + this.offset();
  }

  /** Writes what `toString` gives, and returns its end. */
  putIso(bytes: Uint8Array, start: number): number {
    const offset = this.offset();
    const { year, month, day } = dateOfEpochDay(dayOfMillis(this.millis + offset));
    const at = putPadded(bytes, start, year, 4);
    bytes[at] = MINUS;
    putTwoDigits(bytes, at + 1, month);
    bytes[at + 3] = MINUS;
    putTwoDigits(bytes, at + 4, day);
    bytes[at + 6] = LETTER_T;
    return putIsoOffset(bytes, putClock(bytes, at + 7, millisOfDay(this.millis + offset)), offset);
  }

  toString(): string {
    return printedText(this.putIso(printed, 0));
  }
}

function readIso(text: DateScanner, zone: Zone): DateTime | null {
  const local = readIsoLocal(text);
  if (Number.isNaN(local)) return null;
  const shownIn = text.at === text.end ? zone : text.offset();
  if (shownIn === MALFORMED || text.at !== text.end) return null;
  const millis = instantOfLocal(shownIn, local);
  return Number.isNaN(millis) ? null : new DateTime(millis, shownIn);
}

function printedText(end: number): string {
  decoder ??= new TextDecoder();
  return decoder.decode(printed.subarray(0, end));
}

/** `Z` or `+05:30`, with seconds only where an offset has them. */
export function offsetText(offset: number): string {
  return printedText(putIsoOffset(printed, 0, offset));
}
