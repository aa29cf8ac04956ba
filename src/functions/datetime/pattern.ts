import { PigError } from '../../diagnostics/diagnostic.ts';

/** Pig's functions take Joda's patterns. A few of piggybank's take those of Java's SimpleDateFormat. */
export type Dialect = 'joda' | 'java';

/** A run of one letter, or literal text, whose `letter` is empty. */
export interface Token {
  readonly letter: string;
  readonly count: number;
  readonly text: string;
}

/** Not a letter of any pattern: Java's `S`, which counts milliseconds where Joda's is a fraction. */
export const MILLISECONDS = 'ms';

const LETTERS: Readonly<Record<Dialect, string>> = { joda: 'GCYxweEyDMdaKhHkmsSzZ', java: 'GYyMLwDdEuaHkKhmsSzZX' };
/** Java's letters that Joda spells differently. */
const JAVA_LETTERS: Readonly<Record<string, string>> = { Y: 'x', L: 'M', u: 'e', S: MILLISECONDS };
const HINTS: Readonly<Record<string, string>> = {
  X: "use 'ZZ' for an offset such as +02:00",
  u: "use 'e' for the number of the weekday, or 'y' for the year",
};

export const MONTHS = 'January February March April May June July August September October November December';
export const WEEKDAYS = 'Monday Tuesday Wednesday Thursday Friday Saturday Sunday';

export function badPattern(pattern: string, problem: string, hint: string): PigError {
  return new PigError('bad-date-pattern', `the date pattern '${pattern}' ${problem}`, { hint });
}

export function tokenize(pattern: string, dialect: Dialect): Token[] {
  if (pattern === '') throw badPattern(pattern, 'is empty', "give a pattern such as 'yyyy-MM-dd'");
  const tokens: Token[] = [];
  let quoted = false;
  let text = '';
  for (let at = 0; at < pattern.length; ) {
    const first = at;
    const char = pattern[at++];
    if (char === "'" && pattern[at] === "'") text += pattern[at++];
    else if (char === "'") quoted = !quoted;
    else if (quoted || !/[A-Za-z]/.test(char)) text += char;
    else {
      while (pattern[at] === char) at++;
      if (!LETTERS[dialect].includes(char)) {
        const hint = HINTS[char] ?? `to mean the letter itself, put it in quotes: \\'${char}\\'`;
        throw badPattern(pattern, `has the unknown letter '${char}'`, hint);
      }
      if (text !== '') tokens.push({ letter: '', count: 0, text });
      text = '';
      tokens.push(dialect === 'java' ? fromJava(char, at - first) : { letter: char, count: at - first, text });
    }
  }
  return text === '' ? tokens : [...tokens, { letter: '', count: 0, text }];
}

function fromJava(letter: string, count: number): Token {
  return { letter: JAVA_LETTERS[letter] ?? letter, count: letter === 'Z' ? 1 : count, text: '' };
}

export function isNumeric(token: Token | undefined): boolean {
  if (token === undefined || token.letter === '') return false;
  return token.letter === 'M' ? token.count <= 2 : !'GEazZX'.includes(token.letter);
}
