import type { Scanner } from './scanner.ts';

// Each entry is the inside of a JavaScript class.

const JAVA_SPACE = '\\t-\\r\\x1c-\\x1f[\\p{Z}--[\\xa0\\u2007\\u202f]]';
const IGNORABLE = '\\x00-\\x08\\x0e-\\x1b\\x7f-\\x9f\\p{Cf}';
const GRAPH = '[^\\p{White_Space}\\p{Cc}\\p{Cs}\\p{Cn}]';
const CASED = '\\p{Lu}\\p{Ll}\\p{Lt}';

/** POSIX classes: their ASCII meaning, then their meaning under `(?U)`. */
const POSIX: Readonly<Record<string, readonly [string, string]>> = {
  Lower: ['a-z', '\\p{Lowercase}'],
  Upper: ['A-Z', '\\p{Uppercase}'],
  ASCII: ['\\x00-\\x7f', '\\x00-\\x7f'],
  Alpha: ['a-zA-Z', '\\p{Alphabetic}'],
  Digit: ['0-9', '\\p{Nd}'],
  Alnum: ['a-zA-Z0-9', '\\p{Alphabetic}\\p{Nd}'],
  Punct: ['\\x21-\\x2f\\x3a-\\x40\\x5b-\\x60\\x7b-\\x7e', '\\p{P}'],
  Graph: ['\\x21-\\x7e', GRAPH],
  Print: ['\\x20-\\x7e', `${GRAPH}\\p{Zs}`],
  Blank: [' \\t', '\\p{Zs}\\t'],
  Cntrl: ['\\x00-\\x1f\\x7f', '\\p{Cc}'],
  XDigit: ['0-9a-fA-F', '\\p{Nd}\\p{Hex_Digit}'],
  Space: ['\\t-\\r ', '\\p{White_Space}'],
};

const WORD = ['\\w', '\\p{Alphabetic}\\p{M}\\p{Nd}\\p{Pc}\\p{Join_Control}'];

const JAVA_NAMES: Readonly<Record<string, string>> = {
  all: '\\s\\S',
  L1: '\\x00-\\xff',
  LC: CASED,
  LD: '\\p{L}\\p{Nd}',
  javaLowerCase: '\\p{Lowercase}',
  javaUpperCase: '\\p{Uppercase}',
  javaTitleCase: '\\p{Lt}',
  javaAlphabetic: '\\p{Alphabetic}',
  javaIdeographic: '\\p{Ideographic}',
  javaDigit: '\\p{Nd}',
  javaDefined: '\\P{Cn}',
  javaLetter: '\\p{L}',
  javaLetterOrDigit: '\\p{L}\\p{Nd}',
  javaJavaIdentifierStart: '\\p{L}\\p{Nl}\\p{Sc}\\p{Pc}',
  javaJavaIdentifierPart: `\\p{L}\\p{Nl}\\p{Sc}\\p{Pc}\\p{Nd}\\p{Mc}\\p{Mn}${IGNORABLE}`,
  javaUnicodeIdentifierStart: '\\p{L}\\p{Nl}',
  javaUnicodeIdentifierPart: `\\p{L}\\p{Nl}\\p{Pc}\\p{Nd}\\p{Mc}\\p{Mn}${IGNORABLE}`,
  javaIdentifierIgnorable: IGNORABLE,
  javaSpaceChar: '\\p{Z}',
  javaWhitespace: JAVA_SPACE,
  javaISOControl: '\\p{Cc}',
  javaMirrored: '\\p{Bidi_Mirrored}',
};

/** What may follow `Is`, besides scripts, categories and the POSIX names. */
const BINARY: Readonly<Record<string, string>> = {
  alphabetic: '\\p{Alphabetic}',
  assigned: '\\P{Cn}',
  control: '\\p{Cc}',
  hexdigit: '\\p{Nd}\\p{Hex_Digit}',
  ideographic: '\\p{Ideographic}',
  joincontrol: '\\p{Join_Control}',
  letter: '\\p{L}',
  lowercase: '\\p{Lowercase}',
  noncharactercodepoint: '\\p{Noncharacter_Code_Point}',
  punctuation: '\\p{P}',
  titlecase: '\\p{Lt}',
  uppercase: '\\p{Uppercase}',
  whitespace: '\\p{White_Space}',
  word: WORD[1],
};

/** JavaScript knows no Unicode blocks. These are the ones in common use. */
const BLOCKS: Readonly<Record<string, string>> = {
  basiclatin: '\\u0000-\\u007f',
  latin1supplement: '\\u0080-\\u00ff',
  latinextendeda: '\\u0100-\\u017f',
  latinextendedb: '\\u0180-\\u024f',
  ipaextensions: '\\u0250-\\u02af',
  combiningdiacriticalmarks: '\\u0300-\\u036f',
  greek: '\\u0370-\\u03ff',
  greekandcoptic: '\\u0370-\\u03ff',
  cyrillic: '\\u0400-\\u04ff',
  armenian: '\\u0530-\\u058f',
  hebrew: '\\u0590-\\u05ff',
  arabic: '\\u0600-\\u06ff',
  devanagari: '\\u0900-\\u097f',
  bengali: '\\u0980-\\u09ff',
  tamil: '\\u0b80-\\u0bff',
  thai: '\\u0e00-\\u0e7f',
  hanguljamo: '\\u1100-\\u11ff',
  latinextendedadditional: '\\u1e00-\\u1eff',
  generalpunctuation: '\\u2000-\\u206f',
  currencysymbols: '\\u20a0-\\u20cf',
  miscellaneoussymbols: '\\u2600-\\u26ff',
  dingbats: '\\u2700-\\u27bf',
  cjksymbolsandpunctuation: '\\u3000-\\u303f',
  hiragana: '\\u3040-\\u309f',
  katakana: '\\u30a0-\\u30ff',
  cjkunifiedideographsextensiona: '\\u3400-\\u4dbf',
  cjkunifiedideographs: '\\u4e00-\\u9fff',
  hangulsyllables: '\\uac00-\\ud7af',
  privateusearea: '\\ue000-\\uf8ff',
  cjkcompatibilityideographs: '\\uf900-\\ufaff',
  halfwidthandfullwidthforms: '\\uff00-\\uffef',
  miscellaneoussymbolsandpictographs: '\\u{1f300}-\\u{1f5ff}',
  emoticons: '\\u{1f600}-\\u{1f64f}',
};

/** Reads the class that a backslash and `letter` begin, such as `\d` or `\P{Lu}`. Undefined for other escapes. */
export function readClassEscape(scanner: Scanner, letter: string): string | undefined {
  if (!/^[dswhvp]$/i.test(letter)) return undefined;
  const lower = letter.toLowerCase();
  const members = lower === 'p' ? readProperty(scanner) : shorthand(lower, scanner.has('U') ? 1 : 0);
  return lower === letter ? `[${members}]` : `[^${members}]`;
}

function shorthand(letter: string, meaning: 0 | 1): string {
  if (letter === 'h') return ' \\t\\xa0\\u1680\\u180e\\u2000-\\u200a\\u202f\\u205f\\u3000';
  if (letter === 'v') return '\\n-\\r\\x85\\u2028\\u2029';
  return (letter === 'd' ? POSIX.Digit : letter === 's' ? POSIX.Space : WORD)[meaning];
}

function readProperty(scanner: Scanner): string {
  const braced = scanner.accept('{');
  const name = braced ? scanner.take(/[^}]/) : scanner.next();
  if (braced && !scanner.accept('}')) scanner.fail("'\\p{' is not closed");
  return property(name, scanner.has('U')) ?? scanner.fail(`'${name}' is not a known class of characters`);
}

function property(name: string, unicode: boolean): string | undefined {
  const [, prefix = '', rest] = /^(In|Is|\w+=)?(.*)$/s.exec(name) ?? [];
  switch (prefix.toLowerCase()) {
    case '':
      return (unicode ? unicodePosix(rest) : undefined) ?? category(rest);
    case 'is':
      return entry(BINARY, looseName(rest)) ?? unicodePosix(rest) ?? category(rest) ?? script(rest);
    case 'in':
    case 'blk=':
    case 'block=':
      return entry(BLOCKS, looseName(rest));
    case 'sc=':
    case 'script=':
      return script(rest);
    case 'gc=':
    case 'general_category=':
      return category(rest);
    default:
      return undefined;
  }
}

function category(name: string): string | undefined {
  return (
    entry(POSIX, name)?.[0] ?? entry(JAVA_NAMES, name) ?? (/^[A-Z][a-z]?$/.test(name) ? known(`gc=${name}`) : undefined)
  );
}

function unicodePosix(name: string): string | undefined {
  return Object.entries(POSIX).find(([key]) => key.toLowerCase() === name.toLowerCase())?.[1][1];
}

function script(name: string): string | undefined {
  if (!/^\w+$/.test(name)) return undefined;
  return known(`sc=${name.toLowerCase().replace(/(?<=^|_)./g, (letter) => letter.toUpperCase())}`);
}

function known(property: string): string | undefined {
  try {
    return new RegExp(`\\p{${property}}`, 'u').source;
  } catch {
    return undefined;
  }
}

function looseName(name: string): string {
  return name.toLowerCase().replace(/[ _-]/g, '');
}

function entry<Entry>(table: Readonly<Record<string, Entry>>, name: string): Entry | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}
