/** The proleptic Gregorian calendar. It reaches further than JavaScript's Date, as Joda's does. */

export const MILLIS_PER_MINUTE = 60_000;
export const MILLIS_PER_HOUR = 3_600_000;
export const MILLIS_PER_DAY = 86_400_000;

/** The calendar repeats every 400 years. */
const DAYS_PER_CYCLE = 146_097;
/** Years are counted from March here, which puts the leap day last. This is 0000-03-01 to 1970-01-01. */
const DAYS_BEFORE_EPOCH = 719_468;

export interface CalendarDate {
  readonly year: number;
  /** From 1. */
  readonly month: number;
  readonly day: number;
}

/** Days since 1970-01-01. A day past the end of the month runs on into the next. */
export function epochDay(year: number, month: number, day: number): number {
  const marchMonth = (month + 9) % 12;
  return daysBeforeYear(month <= 2 ? year - 1 : year) + daysBeforeMonth(marchMonth) + day - 1 - DAYS_BEFORE_EPOCH;
}

export function dateOfEpochDay(day: number): CalendarDate {
  const days = day + DAYS_BEFORE_EPOCH;
  let marchYear = Math.floor((days * 400) / DAYS_PER_CYCLE) + 1;
  while (daysBeforeYear(marchYear) > days) marchYear--;
  const dayOfYear = days - daysBeforeYear(marchYear);
  const marchMonth = Math.floor((5 * dayOfYear + 2) / 153);
  return {
    year: marchMonth >= 10 ? marchYear + 1 : marchYear,
    month: ((marchMonth + 2) % 12) + 1,
    day: dayOfYear - daysBeforeMonth(marchMonth) + 1,
  };
}

export function daysInMonth(year: number, month: number): number {
  return month === 12 ? 31 : epochDay(year, month + 1, 1) - epochDay(year, month, 1);
}

/** Monday is 1 and Sunday is 7. */
export function dayOfWeek(day: number): number {
  return ((((day + 3) % 7) + 7) % 7) + 1;
}

/** The Monday of a year's first ISO week, which is the week of 4 January. */
export function weekYearStart(year: number): number {
  const fourth = epochDay(year, 1, 4);
  return fourth - dayOfWeek(fourth) + 1;
}

function daysBeforeYear(year: number): number {
  return year * 365 + Math.floor(year / 4) - Math.floor(year / 100) + Math.floor(year / 400);
}

/** From March on, every five months have 153 days. */
function daysBeforeMonth(marchMonth: number): number {
  return Math.floor((153 * marchMonth + 2) / 5);
}
