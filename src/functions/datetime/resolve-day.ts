import {
  clampedDay,
  dateOfEpochDay,
  dayOfDate,
  dayOfWeek,
  dayOfWeekDate,
  dayOfYearDate,
  weekOf,
  weeksInYear,
  weekYearOf,
} from '../../values/calendar.ts';
import { CENTURY, DAY, DAY_OF_YEAR, ERA, MONTH, WEEK, WEEK_YEAR, WEEKDAY, YEAR, YEAR_OF_ERA } from './parse-steps.ts';

/** Joda's year for a month or day that comes with none. It is a leap year. */
export const DEFAULT_YEAR = 2000;

/** Days are counted from 1970, and NaN is a day that does not exist. */
interface DateField {
  set(day: number, value: number): number;
  /** The first day that has the same value. */
  floor(day: number): number;
}

const yearOf = (day: number): number => dateOfEpochDay(day).year;
const startOfYear = (day: number): number => dayOfDate(yearOf(day), 1, 1);
const same = (day: number): number => day;

function withYear(day: number, year: number): number {
  const date = dateOfEpochDay(day);
  return clampedDay(year, date.month, date.day);
}

function withWeekYear(day: number, year: number): number {
  const old = weekYearOf(day);
  if (old === year) return day;
  return dayOfWeekDate(year, Math.min(weekOf(day), weeksInYear(old), weeksInYear(year)), dayOfWeek(day));
}

export const withWeekday = (day: number, weekday: number): number => day + weekday - dayOfWeek(day);

const FIELDS: Readonly<Record<number, DateField>> = {
  [ERA]: {
    set: (day, era) => (yearOf(day) > 0 === (era === 1) ? day : withYear(day, 0 - yearOf(day))),
    floor: (day) => dayOfDate(yearOf(day) > 0 ? 1 : 0, 1, 1),
  },
  [CENTURY]: {
    set: (day, century) => withYear(day, (yearOf(day) < 0 ? -1 : 1) * (century * 100 + (Math.abs(yearOf(day)) % 100))),
    floor: (day) => dayOfDate(yearOf(day) - (yearOf(day) % 100), 1, 1),
  },
  [YEAR]: { set: withYear, floor: startOfYear },
  [YEAR_OF_ERA]: { set: (day, year) => withYear(day, yearOf(day) > 0 ? year : 1 - year), floor: startOfYear },
  [WEEK_YEAR]: { set: withWeekYear, floor: (day) => dayOfWeekDate(weekYearOf(day), 1, 1) },
  [MONTH]: {
    set: (day, month) => clampedDay(yearOf(day), month, dateOfEpochDay(day).day),
    floor: (day) => day - dateOfEpochDay(day).day + 1,
  },
  [WEEK]: {
    set: (day, week) => dayOfWeekDate(weekYearOf(day), week, dayOfWeek(day)),
    floor: (day) => withWeekday(day, 1),
  },
  [DAY_OF_YEAR]: { set: (day, value) => dayOfYearDate(yearOf(day), value), floor: same },
  [DAY]: { set: (day, value) => dayOfDate(yearOf(day), dateOfEpochDay(day).month, value), floor: same },
  [WEEKDAY]: { set: withWeekday, floor: same },
};

/** The fields of the date among those of a pattern, in the order in which they are set. */
export function dateFields(fields: readonly number[]): number[] {
  const rank = (field: number): number => (field === YEAR_OF_ERA || field === WEEK_YEAR ? YEAR : field);
  const ordered = fields.filter((field) => field <= WEEKDAY).sort((left, right) => rank(left) - rank(right));
  return ordered[0] >= MONTH ? [YEAR, ...ordered] : ordered;
}

/**
 * Finds the day for any mix of fields, as Joda does: each is set in turn, from 1970. A small field can undo a larger
 * one, as a week can leave its year, so all are then set again.
 */
export function resolveDay(fields: readonly number[], values: Int32Array, hasTime: boolean): number {
  let day = 0;
  for (const field of fields) {
    day = FIELDS[field].set(day, values[field]);
    if (Number.isNaN(day)) return day;
    day = FIELDS[field].floor(day);
  }
  for (const field of fields) {
    if (Number.isNaN(day)) return day;
    day = FIELDS[field].set(day, values[field]);
  }
  return hasTime || fields.length === 0 || Number.isNaN(day) ? day : FIELDS[fields[fields.length - 1]].floor(day);
}
