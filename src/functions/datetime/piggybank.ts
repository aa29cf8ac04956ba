import { u8 } from '../../runtime/heap.ts';
import { textAt } from '../../runtime/scratch.ts';
import {
  clampedDay,
  dateOfEpochDay,
  dayOfMillis,
  epochDay,
  MILLIS_PER_DAY,
  MILLIS_PER_HOUR,
  MILLIS_PER_MINUTE,
} from '../../values/calendar.ts';
import { DateTime } from '../../values/datetime.ts';
import { truncateToLong } from '../../values/long.ts';
import { CHARARRAY, INT, LONG } from '../../values/types.ts';
import type { Long } from '../../values/value.ts';
import { defaultZone, instantAtOrAfter, offsetAt, systemZone } from '../../values/zone.ts';
import type { FunctionDefinition, FunctionTable } from '../definition.ts';
import { ON_SLICES, scalar } from '../overloads.ts';
import { compiledArgument, isoSlice, notIso } from './arguments.ts';
import { isoAt } from './iso-text.ts';
import { DateParser } from './parser.ts';
import {
  calendarDaysBetween,
  type Difference,
  monthsBetween,
  unitsBetween,
  wholeUnits,
  yearsBetween,
} from './period.ts';
import { withWeekday } from './resolve-day.ts';

/** These functions also take a time with no date, such as `T10:30`. */
function parseIso(start: number, end: number): DateTime {
  const date = isoAt(start, end);
  if (date !== null) return date;
  const text = textAt(start, end);
  const time = /^T\d/i.test(text) ? DateTime.parse(`1970${text}`) : null;
  if (time === null) throw notIso(text);
  return time;
}

export const convert = (): FunctionTable => ({
  ISOToUnix: scalar('Gives the milliseconds since 1970 of ISO 8601 text.', {
    takes: { iso: CHARARRAY },
    returns: LONG,
    convention: ON_SLICES,
    run: (start: number, end: number) => truncateToLong(parseIso(start, end).millis),
  }),
  UnixToISO: scalar('Prints milliseconds since 1970 as ISO 8601 text.', {
    takes: { milliseconds: LONG },
    returns: CHARARRAY,
    convention: ON_SLICES,
    run: (millis: Long) => isoSlice(new DateTime(Number(millis))),
  }),
  CustomFormatToISO: scalar('Turns text that follows a Joda pattern into ISO 8601 text, or null if it does not fit.', {
    takes: { text: CHARARRAY, pattern: CHARARRAY },
    returns: CHARARRAY,
    convention: ON_SLICES,
    create(context, { args }) {
      const parserAt = compiledArgument(args[1], (pattern) => new DateParser(pattern));
      return (start: number, end: number, pattern: number, patternEnd: number) => {
        const date = parserAt(pattern, patternEnd).parse(u8, start, end, defaultZone(), true);
        if (date !== null) return isoSlice(date);
        context.warn('CustomFormatToISO was given text that does not fit its pattern');
        return -1;
      };
    },
  }),
});

function between(units: string, difference: Difference): FunctionDefinition {
  return scalar(`Counts the whole ${units} from the second ISO 8601 text to the first.`, {
    takes: { later: CHARARRAY, earlier: CHARARRAY },
    returns: LONG,
    convention: ON_SLICES,
    run: (later: number, laterEnd: number, earlier: number, earlierEnd: number) =>
      truncateToLong(difference(parseIso(later, laterEnd), new DateTime(parseIso(earlier, earlierEnd).millis))),
  });
}

export const diff = (): FunctionTable => ({
  ISOYearsBetween: between('calendar years', yearsBetween),
  ISOMonthsBetween: between('calendar months', monthsBetween),
  ISODaysBetween: between('calendar days', calendarDaysBetween),
  ISOHoursBetween: between('hours', unitsBetween(MILLIS_PER_HOUR)),
  ISOMinutesBetween: between('minutes', unitsBetween(MILLIS_PER_MINUTE)),
  ISOSecondsBetween: between('seconds', unitsBetween(1000)),
});

/** `floor` works on wall-clock milliseconds. */
function truncation(unit: string, floor: (local: number) => number): FunctionDefinition {
  return scalar(`Moves ISO 8601 text back to the start of its ${unit}.`, {
    takes: { iso: CHARARRAY },
    returns: CHARARRAY,
    convention: ON_SLICES,
    run(start: number, end: number) {
      const date = parseIso(start, end);
      const { zone } = date;
      const local = floor(date.local());
      const unshifted = local - date.offset();
      const millis = offsetAt(zone, unshifted) === date.offset() ? unshifted : instantAtOrAfter(zone, local);
      return isoSlice(new DateTime(millis, zone));
    },
  });
}

const toDay =
  (floor: (day: number) => number) =>
  (local: number): number =>
    floor(dayOfMillis(local)) * MILLIS_PER_DAY;
const toUnit =
  (unit: number) =>
  (local: number): number =>
    Math.floor(local / unit) * unit;

export const truncate = (): FunctionTable => ({
  ISOToYear: truncation(
    'year',
    toDay((day) => epochDay(dateOfEpochDay(day).year, 1, 1)),
  ),
  ISOToMonth: truncation(
    'month',
    toDay((day) => day - dateOfEpochDay(day).day + 1),
  ),
  ISOToWeek: truncation(
    'week, a Monday',
    toDay((day) => withWeekday(day, 1)),
  ),
  ISOToDay: truncation('day', toUnit(MILLIS_PER_DAY)),
  ISOToHour: truncation('hour', toUnit(MILLIS_PER_HOUR)),
  ISOToMinute: truncation('minute', toUnit(MILLIS_PER_MINUTE)),
  ISOToSecond: truncation('second', toUnit(1000)),
});

/** Java reads yyyyMMdd leniently: a month or day may be negative or too large, and any text may follow. */
const COMPACT_DATE = /^[ \t]*(\d{4})(\d\d|-\d)[ \t]*(-?\d{1,9})/;

function compactDay(text: string): number {
  const [, year, month, day] = COMPACT_DATE.exec(text) ?? [];
  return clampedDay(Number(year), Number(month), 1) + Number(day) - 1;
}

export const diffDate = (): FunctionTable => ({
  DiffDate: scalar('Counts the days from the second yyyyMMdd date to the first.', {
    takes: { later: CHARARRAY, earlier: CHARARRAY },
    returns: INT,
    create(context) {
      const zone = systemZone();
      const midnight = (day: number): number => instantAtOrAfter(zone, day * MILLIS_PER_DAY);
      return (later: string, earlier: string) => {
        const end = compactDay(later);
        const start = compactDay(earlier);
        if (!Number.isNaN(end - start)) return wholeUnits(midnight(end) - midnight(start), MILLIS_PER_DAY) | 0;
        context.warn('DiffDate was given text that is not a yyyyMMdd date');
        return null;
      };
    },
  }),
});
