import { u8, view } from '../../runtime/heap.ts';
import { dayOfDate, MILLIS_PER_DAY } from '../../values/calendar.ts';
import { DateScanner, isDigit, MALFORMED, ZERO } from '../../values/date-scanner.ts';
import { DateTime } from '../../values/datetime.ts';
import { instantOfLocal, type Zone } from '../../values/zone.ts';
import {
  compileSteps,
  DAY,
  FRACTION,
  HOUR,
  MILLI,
  MINUTE,
  MONTH,
  NOTHING,
  SECOND,
  type Step,
  UTC_OFFSET,
  WORD,
  YEAR,
  YEAR_OF_ERA,
} from './parse-steps.ts';
import type { Words } from './words.ts';

/** What a place in the text holds, if it is not one given byte. */
const DIGIT = -1;
const LETTER = -2;
/** Sets the top bit of a byte that is more than 9. */
const PAST_NINE = 0x76;

const scanner = new DateScanner();

/** The two digits at an address, which are known to be digits. */
const pair = (at: number): number => u8[at] * 10 + u8[at + 1] - ZERO * 11;

/** How many bytes a step reads in the usual text, or -1 if a layout cannot hold it. */
function widthOf({ reads, field, digits, width, min, literal }: Step, next: Step | undefined): number {
  const isEnded = literal.length > 0 ? !isDigit(literal[0]) : next === undefined || next.reads === UTC_OFFSET;
  if (reads === NOTHING) return 0;
  // A letter after 'Jun' might make it 'June'.
  if (reads === WORD) return field === MONTH && (literal[0] ?? next?.width ?? 0) < 65 && next?.reads !== WORD ? 3 : -1;
  if (reads === FRACTION) return digits === 3 ? 3 : -1;
  const isKnown = [YEAR, YEAR_OF_ERA, MONTH, DAY, MINUTE, SECOND].includes(field) || (field === HOUR && min === 0);
  return isKnown && width > 0 && (digits === width || isEnded) ? width : -1;
}

/**
 * A short cut for the usual text of a pattern, in which every field has its full width and so a known place. It checks
 * four bytes at a time. Whatever it does not take is left to the parser, which alone refuses a text.
 */
export class FixedLayout {
  private readonly size: number = 0;
  private readonly endsInOffset: boolean = false;
  /** For each four bytes: their place, what to expect, what to add to the difference, and which bits must then be 0. */
  private readonly checks: Int32Array;
  private readonly monthNames: Words | undefined;
  private readonly year: number = -1;
  private readonly month: number = -1;
  private readonly day: number = -1;
  private readonly hour: number = -1;
  private readonly minute: number = -1;
  private readonly second: number = -1;
  private readonly milli: number = -1;

  /** Undefined for a pattern that has no usual text. */
  static of(pattern: string): FixedLayout | undefined {
    const steps = compileSteps(pattern, 'joda');
    const last = steps.at(-1);
    const endsInOffset = last?.reads === UTC_OFFSET && last.literal.length === 0;
    const places = new Map<number, number>();
    const shape: number[] = [];
    for (const [index, step] of steps.slice(0, endsInOffset ? -1 : undefined).entries()) {
      const width = widthOf(step, steps[index + 1]);
      const field = step.field === YEAR_OF_ERA ? YEAR : step.field;
      if (width < 0 || places.has(field)) return undefined;
      places.set(field, shape.length);
      for (const byte of [...new Array(width).fill(step.reads === WORD ? LETTER : DIGIT), ...step.literal])
        shape.push(byte);
    }
    if (![YEAR, MONTH, DAY].every((field) => places.has(field))) return undefined;
    return new FixedLayout(shape, places, steps.find((step) => step.reads === WORD)?.words, endsInOffset);
  }

  private constructor(
    shape: readonly number[],
    places: ReadonlyMap<number, number>,
    monthNames: Words | undefined,
    endsInOffset: boolean,
  ) {
    this.size = shape.length;
    this.endsInOffset = endsInOffset;
    this.monthNames = monthNames;
    [this.year, this.month, this.day, this.hour, this.minute, this.second, this.milli] = [
      YEAR,
      MONTH,
      DAY,
      HOUR,
      MINUTE,
      SECOND,
      MILLI,
    ].map((field) => places.get(field) ?? -1);
    const checks: number[] = [];
    for (let first = 0; first < shape.length; first += 4) {
      const at = Math.min(first, shape.length - 4);
      const word = (digit: number, other: (byte: number) => number): number =>
        shape
          .slice(at, at + 4)
          .reduceRight((bits, byte) => (bits << 8) | (byte === DIGIT ? digit : byte === LETTER ? 0 : other(byte)), 0);
      checks.push(
        at,
        word(ZERO, (byte) => byte),
        word(PAST_NINE, () => 0),
        word(0x80, () => 0xff),
      );
    }
    this.checks = Int32Array.from(checks);
  }

  /** The same as `DateParser.parse` on the heap, or null. */
  read(start: number, end: number, zone: Zone, keepOffset: boolean): DateTime | null {
    const tail = start + this.size;
    if ((this.endsInOffset ? tail >= end : tail !== end) || !this.fits(start)) return null;
    const local = this.local(start);
    if (!this.endsInOffset) {
      const millis = Number.isNaN(local) ? local : instantOfLocal(zone, local);
      return Number.isNaN(millis) ? null : new DateTime(millis, zone);
    }
    const offset = scanner.start(u8, tail, end).offset();
    if (offset === MALFORMED || scanner.at !== end || Number.isNaN(local)) return null;
    return new DateTime(local - offset, keepOffset ? offset : zone);
  }

  private fits(start: number): boolean {
    const { checks } = this;
    let wrong = 0;
    for (let index = 0; index < checks.length; index += 4) {
      const difference = view.getInt32(start + checks[index], true) ^ checks[index + 1];
      wrong |= (difference | (difference + checks[index + 2])) & checks[index + 3];
    }
    return wrong === 0;
  }

  private local(start: number): number {
    const year = pair(start + this.year) * 100 + pair(start + this.year + 2);
    const month =
      this.monthNames === undefined ? pair(start + this.month) : this.monthNames.ofThree(u8, start + this.month);
    const hour = this.hour < 0 ? 0 : pair(start + this.hour);
    const minute = this.minute < 0 ? 0 : pair(start + this.minute);
    const second = this.second < 0 ? 0 : pair(start + this.second);
    const milli = this.milli < 0 ? 0 : pair(start + this.milli) * 10 + u8[start + this.milli + 2] - ZERO;
    if (year === 0 || hour > 23 || minute > 59 || second > 59) return Number.NaN;
    const time = ((hour * 60 + minute) * 60 + second) * 1000 + milli;
    return dayOfDate(year, month, pair(start + this.day)) * MILLIS_PER_DAY + time;
  }
}
