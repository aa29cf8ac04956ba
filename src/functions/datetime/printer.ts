import { u8 } from '../../runtime/heap.ts';
import { keep, putText, scratchRoom, textAt } from '../../runtime/scratch.ts';
import {
  dateOfEpochDay,
  dayOfMillis,
  dayOfWeek,
  epochDay,
  MILLIS_PER_HOUR,
  MILLIS_PER_MINUTE,
  millisOfDay,
  weekOf,
  weekYearOf,
} from '../../values/calendar.ts';
import { putPadded, putTwoDigits } from '../../values/date-digits.ts';
import { COLON, LETTER_Z, MINUS, PLUS, ZERO } from '../../values/date-scanner.ts';
import type { DateTime } from '../../values/datetime.ts';
import { type Dialect, isNumeric, MILLISECONDS, MONTHS, type Token, tokenize, WEEKDAYS } from './pattern.ts';
import { zoneId, zoneNames } from './zone-names.ts';

/** No field takes more bytes than this, apart from its padding. */
const FIELD_SIZE = 192;

/** What a printer works out for every date. The rest is derived only where a pattern asks for it. */
const YEAR = 0;
const MONTH = 1;
const DAY = 2;
const HOUR = 3;
const MINUTE = 4;
const SECOND = 5;
const MILLI = 6;
const fields = new Int32Array(MILLI + 1);
const FIELDS: Readonly<Record<string, number>> = {
  y: YEAR,
  M: MONTH,
  d: DAY,
  H: HOUR,
  m: MINUTE,
  s: SECOND,
  [MILLISECONDS]: MILLI,
};

const today = (): number => epochDay(fields[YEAR], fields[MONTH], fields[DAY]);

const DERIVED: Readonly<Record<string, () => number>> = {
  C: () => Math.floor(Math.abs(fields[YEAR]) / 100),
  y: () => fields[YEAR],
  Y: () => (fields[YEAR] > 0 ? fields[YEAR] : 1 - fields[YEAR]),
  x: () => weekYearOf(today()),
  w: () => weekOf(today()),
  e: () => dayOfWeek(today()),
  D: () => today() - epochDay(fields[YEAR], 1, 0),
  K: () => fields[HOUR] % 12,
  h: () => fields[HOUR] % 12 || 12,
  k: () => fields[HOUR] || 24,
};

type Put = (at: number, date: DateTime) => number;

/** Writes one of `fields`, or else calls `put`, and then writes the literal text after it. */
interface Step {
  readonly field: number;
  readonly width: number;
  readonly put: Put | undefined;
  readonly literal: number[];
}

function putName(names: string, count: number, index: () => number): Put {
  const forms = names.split(' ').map((name) => (count < 4 ? name.slice(0, 3) : name));
  return (at) => putText(at, forms[index()]);
}

/** `parts` is 1 for `+05`, 2 for `+0530` and 3 for `+05:30`. */
function putOffset(start: number, offset: number, parts: number): number {
  const minutes = (Math.abs(offset) / MILLIS_PER_MINUTE) | 0;
  u8[start] = offset < 0 ? MINUS : PLUS;
  let at = putTwoDigits(u8, start + 1, (minutes / 60) | 0);
  if (parts >= 3) u8[at++] = COLON;
  return parts === 1 ? at : putTwoDigits(u8, at, minutes % 60);
}

function putFraction(at: number, count: number): number {
  const end = putPadded(u8, at, fields[MILLI], 3);
  for (let zero = end; zero < at + count; zero++) u8[zero] = ZERO;
  return at + count;
}

function writerOf({ letter, count }: Token): Put {
  switch (letter) {
    case '':
      return (at) => at;
    case 'G':
      return putName('BC AD', count, () => (fields[YEAR] > 0 ? 1 : 0));
    case 'M':
      return putName(MONTHS, count, () => fields[MONTH] - 1);
    case 'E':
      return putName(WEEKDAYS, count, () => dayOfWeek(today()) - 1);
    case 'a':
      return putName('AM PM', count, () => (fields[HOUR] < 12 ? 0 : 1));
    case 'S':
      return (at) => putFraction(at, count);
    case 'z':
      return (at, date) => putText(at, zoneNames(date)[count < 4 ? 0 : 1]);
    case 'Z':
      return count < 3
        ? (at, date) => putOffset(at, date.offset(), count + 1)
        : (at, date) => putText(at, zoneId(date));
    case 'X':
      return (at, date) => {
        u8[at] = LETTER_Z;
        return date.offset() === 0 ? at + 1 : putOffset(at, date.offset(), count);
      };
  }
  if (count === 2 && 'xyY'.includes(letter)) {
    const year = DERIVED[letter === 'x' ? 'x' : 'y'];
    return (at) => putTwoDigits(u8, at, Math.abs(year()) % 100);
  }
  const derive = DERIVED[letter];
  return (at) => putPadded(u8, at, derive(), count);
}

/** Prints dates by one pattern. */
export class DatePrinter {
  private readonly steps: Step[] = [];
  private readonly size: number;

  constructor(pattern: string, dialect: Dialect = 'joda') {
    const { steps } = this;
    for (const token of tokenize(pattern, dialect)) {
      const { letter, count, text } = token;
      const isPlain = letter in FIELDS && isNumeric(token) && !(letter === 'y' && count === 2);
      if (letter !== '' || steps.length === 0) {
        steps.push({
          field: FIELDS[letter] ?? 0,
          width: count,
          put: isPlain ? undefined : writerOf(token),
          literal: [],
        });
      }
      for (const byte of new TextEncoder().encode(text)) steps[steps.length - 1].literal.push(byte);
    }
    this.size = steps.reduce((sum, step) => sum + FIELD_SIZE + step.width + step.literal.length, 0);
  }

  /** Gives a slice of scratch. */
  print(date: DateTime): number {
    return keep(this.put(scratchRoom(this.size), date));
  }

  printText(date: DateTime): string {
    const start = scratchRoom(this.size);
    return textAt(start, this.put(start, date));
  }

  private put(start: number, date: DateTime): number {
    const local = date.local();
    const { year, month, day } = dateOfEpochDay(dayOfMillis(local));
    const time = millisOfDay(local);
    fields[YEAR] = year;
    fields[MONTH] = month;
    fields[DAY] = day;
    fields[HOUR] = (time / MILLIS_PER_HOUR) | 0;
    fields[MINUTE] = ((time / MILLIS_PER_MINUTE) | 0) % 60;
    fields[SECOND] = ((time / 1000) | 0) % 60;
    fields[MILLI] = time % 1000;
    const { steps } = this;
    let at = start;
    for (let index = 0; index < steps.length; index++) {
      const { field, width, put, literal } = steps[index];
      const value = fields[field];
      if (put !== undefined) at = put(at, date);
      else at = width === 2 && value < 100 ? putTwoDigits(u8, at, value) : putPadded(u8, at, value, width);
      for (let byte = 0; byte < literal.length; byte++) u8[at++] = literal[byte];
    }
    return at;
  }
}
