import {
  dayOfDate,
  dayOfWeekDate,
  dayOfYearDate,
  MILLIS_PER_DAY,
  MILLIS_PER_HOUR,
  MILLIS_PER_MINUTE,
} from './calendar.ts';
import { COLON, type DateScanner, isDigit, LETTER_T, MINUS } from './date-scanner.ts';

const LETTER_W = 87;
const SPACE = 32;

/** Reads an ISO 8601 date and time, up to its offset, as wall-clock milliseconds. NaN if it is malformed. */
export function readIsoLocal(text: DateScanner): number {
  const start = text.at;
  const midnight = readDay(text) * MILLIS_PER_DAY;
  if (text.at === text.end) return midnight;
  const hasTime = text.takeLetter(LETTER_T) || (text.at - start === 'yyyy-MM-dd'.length && text.take(SPACE));
  return hasTime ? midnight + readTime(text) : Number.NaN;
}

function readDay(text: DateScanner): number {
  const year = text.signed(9);
  if (!text.take(MINUS)) return dayOfDate(year, 1, 1);
  if (!isDigit(text.peek(0))) {
    if (!text.takeLetter(LETTER_W)) return Number.NaN;
    return dayOfWeekDate(year, text.twoDigits(), text.take(MINUS) ? text.digits(1) : 1);
  }
  const month = text.twoDigits();
  if (text.take(MINUS)) return dayOfDate(year, month, text.twoDigits());
  return isDigit(text.peek(0)) ? dayOfYearDate(year, month * 10 + text.digits(1)) : dayOfDate(year, month, 1);
}

function readTime(text: DateScanner): number {
  if (!isDigit(text.peek(0))) return 0;
  const hour = text.twoDigits();
  let minute = 0;
  let second = 0;
  // A fraction belongs to the last unit that is written.
  let unit = MILLIS_PER_HOUR;
  if (text.take(COLON)) {
    minute = text.twoDigits();
    unit = MILLIS_PER_MINUTE;
    if (text.take(COLON)) {
      second = text.twoDigits();
      unit = 1000;
    }
  }
  const fraction = text.takePoint() ? text.fraction(9, unit) : 0;
  if (hour > 23 || minute > 59 || second > 59 || (minute | second | fraction) < 0) return Number.NaN;
  return hour * MILLIS_PER_HOUR + minute * MILLIS_PER_MINUTE + second * 1000 + fraction;
}
