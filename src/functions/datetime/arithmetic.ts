import {
  dateOfEpochDay,
  dayOfMillis,
  MILLIS_PER_DAY,
  MILLIS_PER_HOUR,
  MILLIS_PER_MINUTE,
  millisOfDay,
  weekOf,
  weekYearOf,
} from '../../values/calendar.ts';
import type { DateTime } from '../../values/datetime.ts';
import { truncateToLong } from '../../values/long.ts';
import { CHARARRAY, DATETIME, INT, LONG } from '../../values/types.ts';
import type { FunctionDefinition, FunctionTable } from '../definition.ts';
import { ON_SLICES, scalar } from '../overloads.ts';
import { compiledArgument } from './arguments.ts';
import { addPeriod, type Difference, monthsBetween, parsePeriod, unitsBetween, yearsBetween } from './period.ts';

const dayOf = (date: DateTime): number => dayOfMillis(date.local());
const timeOf = (date: DateTime): number => millisOfDay(date.local());

function field(what: string, run: (date: DateTime) => number): FunctionDefinition {
  return scalar(`Gives ${what}, in the datetime's own zone.`, { takes: { date: DATETIME }, returns: INT, run });
}

function between(units: string, difference: Difference): FunctionDefinition {
  return scalar(`Counts the whole ${units} from the second datetime to the first.`, {
    takes: { later: DATETIME, earlier: DATETIME },
    returns: LONG,
    run: (later: DateTime, earlier: DateTime) => truncateToLong(difference(later, earlier)),
  });
}

function shift(verb: string, sign: number): FunctionDefinition {
  return scalar(`${verb} an ISO 8601 duration, such as P1M or PT36H.`, {
    takes: { date: DATETIME, duration: CHARARRAY },
    returns: DATETIME,
    convention: ON_SLICES,
    create(_context, { args }) {
      const periodAt = compiledArgument(args[1], parsePeriod);
      return (date: DateTime, start: number, end: number) => addPeriod(date, periodAt(start, end), sign);
    },
  });
}

export const arithmetic = (): FunctionTable => ({
  GetYear: field('the year', (date) => dateOfEpochDay(dayOf(date)).year),
  GetMonth: field('the month, from 1 to 12', (date) => dateOfEpochDay(dayOf(date)).month),
  GetDay: field('the day of the month', (date) => dateOfEpochDay(dayOf(date)).day),
  GetHour: field('the hour, from 0 to 23', (date) => (timeOf(date) / MILLIS_PER_HOUR) | 0),
  GetMinute: field('the minute of the hour', (date) => ((timeOf(date) / MILLIS_PER_MINUTE) | 0) % 60),
  GetSecond: field('the second of the minute', (date) => ((timeOf(date) / 1000) | 0) % 60),
  GetMilliSecond: field('the millisecond of the second', (date) => timeOf(date) % 1000),
  GetWeek: field('the ISO week, from 1 to 53', (date) => weekOf(dayOf(date))),
  GetWeekYear: field('the year that the ISO week belongs to', (date) => weekYearOf(dayOf(date))),
  YearsBetween: between('calendar years', yearsBetween),
  MonthsBetween: between('calendar months', monthsBetween),
  WeeksBetween: between('weeks of 168 hours', unitsBetween(7 * MILLIS_PER_DAY)),
  DaysBetween: between('days of 24 hours', unitsBetween(MILLIS_PER_DAY)),
  HoursBetween: between('hours', unitsBetween(MILLIS_PER_HOUR)),
  MinutesBetween: between('minutes', unitsBetween(MILLIS_PER_MINUTE)),
  SecondsBetween: between('seconds', unitsBetween(1000)),
  MilliSecondsBetween: between('milliseconds', unitsBetween(1)),
  AddDuration: shift('Adds', 1),
  SubtractDuration: shift('Subtracts', -1),
});
