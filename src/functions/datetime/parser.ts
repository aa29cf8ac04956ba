import { u8 } from '../../runtime/heap.ts';
import { dayOfDate, MILLIS_PER_DAY, MILLIS_PER_HOUR, MILLIS_PER_MINUTE } from '../../values/calendar.ts';
import { DateScanner, isDigit, LOWER_CASE, MALFORMED } from '../../values/date-scanner.ts';
import { DateTime } from '../../values/datetime.ts';
import { instantAtOrAfter, instantOfLocal, offsetAt, parseZone, type Zone } from '../../values/zone.ts';
import { FixedLayout } from './fixed-layout.ts';
import {
  ANY_ZONE,
  compileSteps,
  DAY,
  DIGITS,
  FRACTION,
  HALF_DAY,
  HOUR,
  HOUR_OF_HALF_DAY,
  MILLI,
  MINUTE,
  MONTH,
  NAMED_ZONES,
  NOTHING,
  OFFSET,
  SECOND,
  SHORT_YEAR,
  SIGNED,
  type Step,
  UNUSED,
  UTC_OFFSET,
  WEEKDAY,
  WORD,
  YEAR,
  YEAR_OF_ERA,
  ZONE_ID,
} from './parse-steps.ts';
import type { Dialect } from './pattern.ts';
import { DEFAULT_YEAR, dateFields, resolveDay, withWeekday } from './resolve-day.ts';

/** A year of two digits is at most this long ago. */
const YEARS_BACK = 80;
const LONGEST_ZONE_ID = 32;
const SPACE = 32;
const LETTER_D = 68;

const isLetter = (byte: number): boolean => (byte | LOWER_CASE) >= 97 && (byte | LOWER_CASE) <= 122;

/** Reads dates by one pattern. It allocates nothing but the result. */
export class DateParser {
  private readonly steps: readonly Step[];
  private readonly layout: FixedLayout | undefined;
  private readonly lenient: boolean;
  private readonly text = new DateScanner();
  private readonly values = new Int32Array(UNUSED + 1);
  private readonly dateFields: readonly number[];
  /** Set if the date is just a year, month and day, to the field that holds the year. */
  private readonly plainYear: number = -1;
  private readonly movesToWeekday: boolean;
  private readonly hasTime: boolean;
  private readonly hasHour: boolean;
  /** 24 for a clock that counts its hours from 1. */
  private readonly midnight: number;
  private readonly hasHourOfHalfDay: boolean;
  private readonly hasOffset: boolean;
  private readonly earliestYear = new Date().getFullYear() - YEARS_BACK;
  private namedZone: Zone | undefined = undefined;
  /** Why the last text was refused. */
  problem: 'mismatch' | 'no-such-time' | 'skipped-time' = 'mismatch';

  constructor(pattern: string, dialect: Dialect = 'joda') {
    this.steps = compileSteps(pattern, dialect);
    this.layout = dialect === 'joda' ? FixedLayout.of(pattern) : undefined;
    this.lenient = dialect === 'java';
    const fields = this.steps.map((step) => step.field);
    this.dateFields = dateFields(fields);
    const [year = YEAR, ...rest] = this.dateFields;
    const isWhole = rest.includes(MONTH) && rest.includes(DAY);
    const isPlain = rest.every((field) => field === MONTH || field === DAY || (field === WEEKDAY && isWhole));
    if (isPlain && (year === YEAR || year === YEAR_OF_ERA)) this.plainYear = year;
    this.movesToWeekday = fields.includes(WEEKDAY) && !this.lenient;
    this.hasTime = fields.some((field) => field >= HALF_DAY && field <= MILLI);
    this.hasHour = fields.includes(HOUR);
    this.midnight = this.steps.findLast((step) => step.field === HOUR)?.min === 1 ? 24 : 0;
    this.hasHourOfHalfDay = fields.includes(HOUR_OF_HALF_DAY);
    this.hasOffset = fields.includes(OFFSET);
    this.values[YEAR] = this.dateFields.length === 0 || this.lenient ? 1970 : DEFAULT_YEAR;
    this.values[MONTH] = 1;
    this.values[DAY] = 1;
  }

  /**
   * Null if the text does not fit. The result is shown in the zone that the text names, or else in `zone`. An offset in
   * the text fixes the instant, but becomes the result's zone only with `keepOffset`.
   */
  parse(bytes: Uint8Array, start: number, end: number, zone: Zone, keepOffset = false): DateTime | null {
    const usual = bytes === u8 ? this.layout?.read(start, end, zone, keepOffset) : null;
    if (usual) return usual;
    this.text.start(bytes, start, end);
    return this.read(zone, keepOffset);
  }

  parseText(text: string, zone: Zone, keepOffset = false): DateTime | null {
    this.text.startText(text);
    return this.read(zone, keepOffset);
  }

  private read(zone: Zone, keepOffset: boolean): DateTime | null {
    if (!this.readFields()) return null;
    const local = this.day() * MILLIS_PER_DAY + this.time();
    if (Number.isNaN(local)) return this.refuse('no-such-time');
    const shownIn = this.namedZone ?? zone;
    const offset = this.values[OFFSET];
    if (this.hasOffset) return new DateTime(local - offset, keepOffset ? offset : shownIn);
    const millis = this.lenient ? instantAtOrAfter(shownIn, local) : instantOfLocal(shownIn, local);
    return Number.isNaN(millis) ? this.refuse('skipped-time') : new DateTime(millis, shownIn);
  }

  private refuse(problem: DateParser['problem']): null {
    this.problem = problem;
    return null;
  }

  private readFields(): true | null {
    const { steps, text, values } = this;
    for (let index = 0; index < steps.length; index++) {
      const step = steps[index];
      if (this.lenient && step.reads !== NOTHING) while (text.take(SPACE));
      const value = step.reads === DIGITS && step.digits === 2 ? text.twoDigits() : this.readValue(step);
      if (value < step.min || value > step.max) return this.refuse(value === MALFORMED ? 'mismatch' : 'no-such-time');
      values[step.field] = value;
      const { literal } = step;
      for (let at = 0; at < literal.length; at++) {
        const byte = literal[at];
        if (!text.take(byte) && !(isLetter(byte) && text.take(byte ^ LOWER_CASE))) return this.refuse('mismatch');
      }
    }
    return text.at === text.end || this.lenient || this.refuse('mismatch');
  }

  private readValue({ reads, digits, words }: Step): number {
    const { text } = this;
    if (reads === SIGNED) return text.signed(digits);
    if (reads === WORD) return words?.read(text) ?? MALFORMED;
    if (reads === UTC_OFFSET) return text.offset();
    if (reads === DIGITS) return text.digits(digits);
    if (reads === FRACTION) return text.fraction(digits, 1000);
    if (reads === SHORT_YEAR) return this.readShortYear(digits);
    if (reads === ZONE_ID) return this.readZoneId();
    if (words === undefined) return 0;
    const zone = words.read(text);
    if (reads === ANY_ZONE) return this.offsetAfterName(zone);
    this.namedZone = NAMED_ZONES[zone];
    return zone;
  }

  /** Exactly two digits are a year near now. Any other number is the year itself. */
  private readShortYear(digits: number): number {
    const { text, earliestYear } = this;
    const first = text.at;
    const isPlain = isDigit(text.peek(0));
    const year = text.signed(digits);
    if (isPlain && text.at - first === 2) return earliestYear + ((year + 100 - (earliestYear % 100)) % 100);
    return digits === 2 ? MALFORMED : year;
  }

  /** Takes the longest id that comes next. */
  private readZoneId(): number {
    const { text } = this;
    const ahead = String.fromCharCode(...text.bytes.subarray(text.at, Math.min(text.end, text.at + LONGEST_ZONE_ID)));
    const run = /^[A-Z][\w/+-]*/.exec(ahead)?.[0] ?? '';
    for (let size = run.length; size > 1; size--) {
      const zone = parseZone(run.slice(0, size));
      if (zone === null) continue;
      this.namedZone = zone;
      text.at += size;
      return 0;
    }
    return MALFORMED;
  }

  /** To Java, a name such as PDT is a fixed offset, and GMT may have an offset after it. */
  private offsetAfterName(zone: number): number {
    const { text } = this;
    if (zone === MALFORMED) return text.offset();
    if (zone > 0) return offsetAt(NAMED_ZONES[zone], 0) + (text.bytes[text.at - 2] === LETTER_D ? MILLIS_PER_HOUR : 0);
    return isDigit(text.peek(1)) && text.peek(0) !== SPACE ? text.offset() : 0;
  }

  private day(): number {
    const { values, plainYear } = this;
    if (plainYear < 0) return resolveDay(this.dateFields, values, this.hasTime);
    if (this.lenient) return dayOfDate(values[plainYear], values[MONTH], 1) + values[DAY] - 1;
    const day = dayOfDate(values[plainYear], values[MONTH], values[DAY]);
    return this.movesToWeekday ? withWeekday(day, values[WEEKDAY]) : day;
  }

  private time(): number {
    const { values } = this;
    let hour = this.hasHour ? (values[HOUR] === this.midnight ? 0 : values[HOUR]) : values[HALF_DAY] * 12;
    if (this.hasHourOfHalfDay) hour += (values[HOUR_OF_HALF_DAY] === 12 ? 0 : values[HOUR_OF_HALF_DAY]) - (hour % 12);
    return hour * MILLIS_PER_HOUR + values[MINUTE] * MILLIS_PER_MINUTE + values[SECOND] * 1000 + values[MILLI];
  }
}
