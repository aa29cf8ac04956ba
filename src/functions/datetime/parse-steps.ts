import { MAX_YEAR, MIN_YEAR } from '../../values/calendar.ts';
import { badPattern, type Dialect, isNumeric, MILLISECONDS, MONTHS, tokenize, WEEKDAYS } from './pattern.ts';
import { Words } from './words.ts';

/** Where a parser keeps what it has read. The date's fields come from the largest to the smallest. */
export const ERA = 0;
export const CENTURY = 1;
export const YEAR = 2;
export const YEAR_OF_ERA = 3;
export const WEEK_YEAR = 4;
export const MONTH = 5;
export const WEEK = 6;
export const DAY_OF_YEAR = 7;
export const DAY = 8;
export const WEEKDAY = 9;
export const HALF_DAY = 10;
export const HOUR = 11;
export const HOUR_OF_HALF_DAY = 12;
export const MINUTE = 13;
export const SECOND = 14;
export const MILLI = 15;
export const OFFSET = 16;
export const UNUSED = 17;

/** How a step reads its value. */
export const DIGITS = 1;
export const SIGNED = 2;
export const WORD = 3;
export const UTC_OFFSET = 4;
export const FRACTION = 5;
export const SHORT_YEAR = 6;
const ZONE_NAME = 7;
export const ZONE_ID = 8;
export const ANY_ZONE = 9;
export const NOTHING = 10;

/** Reads one value, and then the literal text after it. */
export interface Step {
  readonly reads: number;
  readonly field: number;
  /** The most digits to take. */
  readonly digits: number;
  /** How many digits most texts have here, if that is 2 or 4, and otherwise 0. */
  readonly width: number;
  readonly min: number;
  readonly max: number;
  readonly words: Words | undefined;
  /** UTF-8. */
  readonly literal: readonly number[];
}

/** The zones that `z` reads. A step gives an index into these. */
export const NAMED_ZONES = [0, 'America/New_York', 'America/Chicago', 'America/Denver', 'America/Los_Angeles'];
const ZONE_NAMES = ['UT UTC GMT', 'EST EDT', 'CST CDT', 'MST MDT', 'PST PDT'];
const LARGEST = 999_999_999;

type Numeric = readonly [field: number, digits: number, min: number, max: number];

const NUMBERS: Readonly<Record<string, Numeric>> = {
  C: [CENTURY, 1, 0, Math.floor(MAX_YEAR / 100)],
  M: [MONTH, 2, 1, 12],
  w: [WEEK, 2, 1, 53],
  D: [DAY_OF_YEAR, 3, 1, 366],
  d: [DAY, 2, 1, 31],
  e: [WEEKDAY, 1, 1, 7],
  H: [HOUR, 2, 0, 23],
  k: [HOUR, 2, 1, 24],
  K: [HOUR_OF_HALF_DAY, 2, 0, 11],
  h: [HOUR_OF_HALF_DAY, 2, 1, 12],
  m: [MINUTE, 2, 0, 59],
  s: [SECOND, 2, 0, 59],
  [MILLISECONDS]: [MILLI, 3, 0, 999],
};

const NAMES: Readonly<Record<string, readonly [field: number, names: string, first: number]>> = {
  G: [ERA, 'BC|BCE AD|CE', 0],
  M: [MONTH, MONTHS, 1],
  E: [WEEKDAY, WEEKDAYS, 1],
  a: [HALF_DAY, 'AM PM', 0],
};

const wordsByLetter: Record<string, Words> = {};

type Reading = Omit<Step, 'width' | 'literal'>;

function step(reads: number, field: number, digits = 0, min = -LARGEST, max = LARGEST, words?: Words): Reading {
  return { reads, field, digits: reads === FRACTION ? digits : Math.min(digits, 9), min, max, words };
}

function followedBy({ reads, field, digits, min, max, words }: Reading, text: string): Step {
  const literal = [...new TextEncoder().encode(text)];
  const usual = field >= YEAR && field <= WEEK_YEAR ? 4 : 2;
  const width = (reads === DIGITS || reads === SIGNED) && digits >= usual ? usual : 0;
  return { reads, field, digits, width, min, max, words, literal };
}

/** `abuts` says that a number comes next, with nothing between. */
function yearStep(letter: string, count: number, abuts: boolean): Reading {
  const field = letter === 'x' ? WEEK_YEAR : YEAR;
  const digits = abuts ? count : 9;
  if (count === 2) return step(SHORT_YEAR, field, digits, MIN_YEAR, MAX_YEAR);
  return letter === 'Y'
    ? step(DIGITS, YEAR_OF_ERA, digits, 1, MAX_YEAR)
    : step(SIGNED, field, digits, MIN_YEAR, MAX_YEAR);
}

function zoneStep(letter: string, count: number, dialect: Dialect): Reading {
  if (dialect === 'joda' && letter === 'Z') return count < 3 ? step(UTC_OFFSET, OFFSET) : step(ZONE_ID, UNUSED);
  wordsByLetter.z ??= new Words(
    ZONE_NAMES.flatMap((names, zone) => names.split(' ').map((name) => [name, zone] as const)),
  );
  const [reads, field] = dialect === 'joda' ? [ZONE_NAME, UNUSED] : [ANY_ZONE, OFFSET];
  return step(reads, field, 0, -LARGEST, LARGEST, wordsByLetter.z);
}

function fieldStep(letter: string, count: number, abuts: boolean, dialect: Dialect): Reading {
  if ('xyY'.includes(letter)) return yearStep(letter, count, abuts);
  if ('zZX'.includes(letter)) return zoneStep(letter, count, dialect);
  if (letter === 'S') return step(FRACTION, MILLI, Math.min(count, 18));
  if (!isNumeric({ letter, count, text: '' })) {
    const [field, names, first] = NAMES[letter];
    wordsByLetter[letter] ??= Words.ofNames(names, first);
    return step(WORD, field, 0, 0, LARGEST, wordsByLetter[letter]);
  }
  const [field, usual, min, max] = NUMBERS[letter];
  // Java lets a day or a time run over into the next larger unit.
  if (dialect === 'java') {
    const runsOver = field === DAY || (field >= HOUR && letter !== 'k');
    return step(DIGITS, field, abuts ? count : 9, runsOver ? 0 : min, runsOver ? LARGEST : max);
  }
  const digits = Math.max(usual, count);
  return step(DIGITS, field, digits, min, max);
}

export function compileSteps(pattern: string, dialect: Dialect): Step[] {
  const tokens = tokenize(pattern, dialect);
  const steps: Step[] = [];
  for (const [index, { letter, count, text }] of tokens.entries()) {
    if (letter === 'z' && count >= 4 && dialect === 'joda') {
      throw badPattern(pattern, "cannot be read: 'zzzz' is only for printing", "use 'z' for PST, or 'ZZZ' for an id");
    }
    const next = tokens[index + 1];
    if (letter !== '') steps.push(followedBy(fieldStep(letter, count, isNumeric(next), dialect), next?.text ?? ''));
    else if (index === 0) steps.push(followedBy(step(NOTHING, UNUSED), text));
  }
  return steps;
}
