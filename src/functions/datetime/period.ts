import { PigError } from '../../diagnostics/diagnostic.ts';
import {
  clampedDay,
  dateOfEpochDay,
  dayOfMillis,
  daysInMonth,
  epochDay,
  isLeapYear,
  MILLIS_PER_DAY,
  MILLIS_PER_HOUR,
  MILLIS_PER_MINUTE,
  millisOfDay,
} from '../../values/calendar.ts';
import { DateTime } from '../../values/datetime.ts';
import { instantAtOrAfter, offsetAt, type Zone } from '../../values/zone.ts';

/** The larger units follow the calendar and the wall clock, so each is kept apart. */
export interface Period {
  readonly years: number;
  readonly months: number;
  readonly weeks: number;
  readonly days: number;
  readonly millis: number;
}

const ISO_PERIOD =
  /^P(?:(-?\d+)Y)?(?:(-?\d+)M)?(?:(-?\d+)W)?(?:(-?\d+)D)?(?:T(?!$)(?:(-?\d+)H)?(?:(-?\d+)M)?(?:(-?\d+|(?=[.,]\d))(?:[.,](\d*))?S)?)?$/i;
/** Days from 1 January to 29 February. */
const LEAP_DAY = 59;

export function parsePeriod(text: string): Period {
  const match = ISO_PERIOD.exec(text.replace(/(?<=[A-Z])\+(?=\d)/gi, ''));
  const counts = match?.slice(1, 8).map((count) => Number(count ?? 0));
  if (match === null || counts === undefined || counts.some((count) => count !== (count | 0))) {
    throw new PigError('bad-duration', `'${text}' is not an ISO 8601 duration`, {
      hint: "write it like 'P1Y2M3D', 'P2W' or 'PT4H5M6.7S'; a negative part goes after the P, as in 'P-1D'",
    });
  }
  const [years, months, weeks, days, hours, minutes, seconds] = counts;
  const fraction = Number((match[8] ?? '').padEnd(3, '0').slice(0, 3)) * (match[7]?.startsWith('-') ? -1 : 1);
  const millis = hours * MILLIS_PER_HOUR + minutes * MILLIS_PER_MINUTE + seconds * 1000 + fraction;
  return { years, months, weeks, days, millis };
}

function addMonths(zone: Zone, millis: number, months: number): number {
  if (months === 0) return millis;
  const local = millis + offsetAt(zone, millis);
  const { year, month, day } = dateOfEpochDay(dayOfMillis(local));
  const moved = clampedDay(year, month + months, day);
  if (Number.isNaN(moved)) {
    throw new PigError(
      'date-out-of-range',
      `adding ${months} months to ${new DateTime(millis, zone)} leaves the calendar`,
      {
        hint: 'years reach to about 292 million',
      },
    );
  }
  return instantAtOrAfter(zone, moved * MILLIS_PER_DAY + millisOfDay(local));
}

function addDays(zone: Zone, millis: number, days: number): number {
  return days === 0 ? millis : instantAtOrAfter(zone, millis + offsetAt(zone, millis) + days * MILLIS_PER_DAY);
}

/** Adds each unit in turn, from the largest. `sign` is 1 or -1. */
export function addPeriod({ millis, zone }: DateTime, period: Period, sign: number): DateTime {
  const month = addMonths(zone, addMonths(zone, millis, sign * period.years * 12), sign * period.months);
  const day = addDays(zone, addDays(zone, month, sign * period.weeks * 7), sign * period.days);
  return new DateTime(day + sign * period.millis, zone);
}

/** Whole units from the second date to the first. */
export type Difference = (later: DateTime, earlier: DateTime) => number;

/** Rounds towards zero, and never gives -0. */
export const wholeUnits = (millis: number, unit: number): number => Math.trunc(millis / unit) + 0;

/** Counts on the wall clock of the second date's zone. `count` is given its times in order. */
function onWallClock(count: (later: number, earlier: number) => number): Difference {
  return (first, second) => {
    const end = first.millis + offsetAt(second.zone, first.millis);
    const start = second.local();
    return end < start ? 0 - count(start, end) : count(end, start);
  };
}

function countMonths(later: number, earlier: number): number {
  const end = dateOfEpochDay(dayOfMillis(later));
  const start = dateOfEpochDay(dayOfMillis(earlier));
  // From 31 January, a month has passed on the last day of February.
  const dueDay = Math.min(start.day, daysInMonth(end.year, end.month));
  const isShort = (end.day - dueDay || millisOfDay(later) - millisOfDay(earlier)) < 0;
  return (end.year - start.year) * 12 + end.month - start.month - (isShort ? 1 : 0);
}

function countYears(later: number, earlier: number): number {
  const end = dateOfEpochDay(dayOfMillis(later)).year;
  const start = dateOfEpochDay(dayOfMillis(earlier)).year;
  let due = earlier - epochDay(start, 1, 1) * MILLIS_PER_DAY;
  // An anniversary after 28 February lies a day further into a leap year.
  if (due >= LEAP_DAY * MILLIS_PER_DAY) due += (Number(isLeapYear(end)) - Number(isLeapYear(start))) * MILLIS_PER_DAY;
  return end - start - (later - epochDay(end, 1, 1) * MILLIS_PER_DAY < due ? 1 : 0);
}

export const yearsBetween: Difference = onWallClock(countYears);
export const monthsBetween: Difference = onWallClock(countMonths);
export const calendarDaysBetween: Difference = onWallClock((end, start) => wholeUnits(end - start, MILLIS_PER_DAY));

export const unitsBetween =
  (unit: number): Difference =>
  (later, earlier) =>
    wholeUnits(later.millis - earlier.millis, unit);
