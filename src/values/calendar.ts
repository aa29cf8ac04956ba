/** The proleptic Gregorian calendar. It reaches further than JavaScript's Date, as Joda's does. */

export const MILLIS_PER_MINUTE = 60_000;
export const MILLIS_PER_HOUR = 3_600_000;
export const MILLIS_PER_DAY = 86_400_000;

/** The calendar repeats every 400 years. */
const DAYS_PER_CYCLE = 146_097;
/** Years are counted from March here, which puts the leap day last. This is 0000-03-01 to 1970-01-01. */
const DAYS_BEFORE_EPOCH = 719_468;

/** Joda's years end here, where milliseconds no longer fit in a long. */
export const MAX_YEAR = 292_278_993;
export const MIN_YEAR = -292_275_054;

export interface CalendarDate {
  readonly year: number;
  /** From 1. */
  readonly month: number;
  readonly day: number;
}

/** Days since 1970-01-01. A day past the end of the month runs on into the next. */
export function epochDay(year: number, month: number, day: number): number {
  const marchMonth = month <= 2 ? month + 9 : month - 3;
  return daysBeforeYear(month <= 2 ? year - 1 : year) + daysBeforeMonth(marchMonth) + day - 1 - DAYS_BEFORE_EPOCH;
}

export function dateOfEpochDay(day: number): CalendarDate {
  const days = day + DAYS_BEFORE_EPOCH;
  let marchYear = Math.floor((days * 400) / DAYS_PER_CYCLE) + 1;
  if (daysBeforeYear(marchYear) > days) marchYear--;
  const dayOfYear = (days - daysBeforeYear(marchYear)) | 0;
  const marchMonth = ((5 * dayOfYear + 2) / 153) | 0;
  return {
    year: marchMonth >= 10 ? marchYear + 1 : marchYear,
    month: ((marchMonth + 2) % 12) + 1,
    day: dayOfYear - daysBeforeMonth(marchMonth) + 1,
  };
}

export function dayOfMillis(millis: number): number {
  return Math.floor(millis / MILLIS_PER_DAY);
}

export function millisOfDay(millis: number): number {
  const rest = (millis - dayOfMillis(millis) * MILLIS_PER_DAY) | 0;
  // Past 2 ** 53, rounding can leave the day.
  return rest >= 0 && rest < MILLIS_PER_DAY ? rest : 0;
}

export function isLeapYear(year: number): boolean {
  return (year & 3) === 0 && (year % 100 !== 0 || year % 400 === 0);
}

export function daysInMonth(year: number, month: number): number {
  if (month === 2) return isLeapYear(year) ? 29 : 28;
  return 30 + ((month + (month >> 3)) & 1);
}

const isYear = (year: number): boolean => year >= MIN_YEAR && year <= MAX_YEAR;

/** Days since 1970-01-01, or NaN if there is no such date. */
export function dayOfDate(year: number, month: number, day: number): number {
  const exists = isYear(year) && month >= 1 && month <= 12 && day >= 1 && day <= daysInMonth(year, month);
  return exists ? epochDay(year, month, day) : Number.NaN;
}

export function dayOfYearDate(year: number, day: number): number {
  return isYear(year) && day >= 1 && day <= (isLeapYear(year) ? 366 : 365) ? epochDay(year, 1, day) : Number.NaN;
}

export function dayOfWeekDate(weekYear: number, week: number, weekday: number): number {
  const exists = isYear(weekYear) && week >= 1 && week <= weeksInYear(weekYear) && weekday >= 1 && weekday <= 7;
  return exists ? weekYearStart(weekYear) + (week - 1) * 7 + weekday - 1 : Number.NaN;
}

/** The same day of another month, or its last day if it is shorter. `month` may lie outside the year. */
export function clampedDay(year: number, month: number, day: number): number {
  const years = Math.floor((month - 1) / 12);
  const within = month - years * 12;
  return dayOfDate(year + years, within, Math.min(day, daysInMonth(year + years, within)));
}

/** Monday is 1 and Sunday is 7. */
export function dayOfWeek(day: number): number {
  return day + 4 - Math.floor((day + 3) / 7) * 7;
}

/** The Monday of a year's first ISO week, which is the week of 4 January. */
function weekYearStart(year: number): number {
  const fourth = epochDay(year, 1, 4);
  return fourth - dayOfWeek(fourth) + 1;
}

export function weeksInYear(weekYear: number): number {
  return (weekYearStart(weekYear + 1) - weekYearStart(weekYear)) / 7;
}

/** A week belongs to the year of its Thursday. */
export function weekYearOf(day: number): number {
  return dateOfEpochDay(day + 4 - dayOfWeek(day)).year;
}

export function weekOf(day: number): number {
  return Math.floor((day - weekYearStart(weekYearOf(day))) / 7) + 1;
}

function daysBeforeYear(year: number): number {
  const centuries = ((year < 0 ? year - 99 : year) / 100) | 0;
  return year * 365 + (year >> 2) - centuries + (centuries >> 2);
}

/** From March on, every five months have 153 days. */
function daysBeforeMonth(marchMonth: number): number {
  return ((153 * marchMonth + 2) / 5) | 0;
}
