import {
  dateOfEpochDay,
  daysInMonth,
  epochDay,
  MILLIS_PER_DAY,
  MILLIS_PER_HOUR,
  MILLIS_PER_MINUTE,
  weekYearStart,
} from './calendar.ts';
import { defaultZone, instantOfLocal, offsetAt, parseOffset, type Zone } from './zone.ts';

const ISO_DATE = /^([+-]?\d{1,9})(?:-(\d\d?)(?:-(\d\d?))?|-(\d{3})|-W(\d\d?)(?:-(\d))?)?(?:T|$)/i;
const ISO_TIME = /(?:(\d\d?)(?::(\d\d?)(?::(\d\d?))?)?(?:[.,](\d{1,9}))?)?/y;
/** Joda's years end here, where milliseconds no longer fit in a long. */
const MAX_YEAR = 292_278_993;
const MIN_YEAR = -292_275_054;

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
    const iso = text[10] === ' ' ? `${text.slice(0, 10)}T${text.slice(11)}` : text;
    const date = ISO_DATE.exec(iso);
    if (date === null) return null;
    ISO_TIME.lastIndex = date[0].length;
    const time = ISO_TIME.exec(iso) ?? [];
    const shownIn = ISO_TIME.lastIndex === iso.length ? zone : parseOffset(iso.slice(ISO_TIME.lastIndex));
    const day = readDay(date);
    const timeOfDay = readTime(time);
    if (shownIn === null || day === null || timeOfDay === null) return null;
    const millis = instantOfLocal(shownIn, day * MILLIS_PER_DAY + timeOfDay);
    return millis === null ? null : new DateTime(millis, shownIn);
  }

  /** Milliseconds east of UTC, at this instant. */
  offset(): number {
    return offsetAt(this.zone, this.millis);
  }

  toString(): string {
    const offset = this.offset();
    const days = Math.floor((this.millis + offset) / MILLIS_PER_DAY);
    const { year, month, day } = dateOfEpochDay(days);
    const date = `${year < 0 ? '-' : ''}${padded(Math.abs(year), 4)}-${padded(month, 2)}-${padded(day, 2)}`;
    return `${date}T${clockText(this.millis + offset - days * MILLIS_PER_DAY)}${offsetText(offset)}`;
  }
}

type Captures = readonly (string | undefined)[];

function readDay([, yearText, month, day, ordinal, week, weekday]: Captures): number | null {
  const year = Number(yearText);
  if (year > MAX_YEAR || year < MIN_YEAR) return null;
  if (ordinal !== undefined) return nthDay(Number(ordinal), epochDay(year, 1, 1), epochDay(year + 1, 1, 1));
  if (week !== undefined) {
    const monday = nthDay(Number(week) * 7 - 6, weekYearStart(year), weekYearStart(year + 1));
    return monday === null ? null : nthDay(Number(weekday ?? 1), monday, monday + 7);
  }
  const monthNumber = Number(month ?? 1);
  if (monthNumber < 1 || monthNumber > 12) return null;
  const first = epochDay(year, monthNumber, 1);
  return nthDay(Number(day ?? 1), first, first + daysInMonth(year, monthNumber));
}

function nthDay(n: number, first: number, end: number): number | null {
  return n >= 1 && first + n <= end ? first + n - 1 : null;
}

function readTime([, hourText, minuteText, secondText, fraction]: Captures): number | null {
  const hour = Number(hourText ?? 0);
  const minute = Number(minuteText ?? 0);
  const second = Number(secondText ?? 0);
  if (hour > 23 || minute > 59 || second > 59) return null;
  const whole = hour * MILLIS_PER_HOUR + minute * MILLIS_PER_MINUTE + second * 1000;
  if (fraction === undefined) return whole;
  // The fraction belongs to the last unit that is written.
  const unit = secondText !== undefined ? 1000 : minuteText !== undefined ? MILLIS_PER_MINUTE : MILLIS_PER_HOUR;
  return whole + Math.floor((Number(fraction) * unit) / 10 ** fraction.length);
}

function padded(value: number, width: number): string {
  return String(value).padStart(width, '0');
}

function clockText(millis: number): string {
  const hours = padded(Math.floor(millis / MILLIS_PER_HOUR), 2);
  const minutes = padded(Math.floor(millis / MILLIS_PER_MINUTE) % 60, 2);
  return `${hours}:${minutes}:${padded(Math.floor(millis / 1000) % 60, 2)}.${padded(millis % 1000, 3)}`;
}

/** `Z` or `+05:30`, with seconds only where an offset has them. */
export function offsetText(offset: number): string {
  if (offset === 0) return 'Z';
  const length =
    offset % MILLIS_PER_MINUTE === 0 ? 'HH:mm'.length : offset % 1000 === 0 ? 'HH:mm:ss'.length : undefined;
  return (offset < 0 ? '-' : '+') + clockText(Math.abs(offset)).slice(0, length);
}
