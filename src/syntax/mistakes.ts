import { closest } from '../diagnostics/suggest.ts';
import { isName, type Token } from './lexer.ts';

export interface Explanation {
  readonly code: string;
  readonly message: string;
  readonly hint?: string;
}

const OTHER_SPELLINGS = new Map([
  ['<>', '!='],
  ['&&', 'AND'],
  ['||', 'OR, or CONCAT(a, b) to join strings'],
  ['!', 'NOT'],
]);

const SQL_HABITS = new Map([
  ['where', 'to keep some rows, write FILTER relation BY condition'],
  ['having', 'FILTER the result in a statement of its own'],
  ['select', 'to choose fields, write FOREACH relation GENERATE a, b'],
  ['from', 'a relation is named right after its operator, and a file is read with LOAD'],
  ['on', 'write JOIN a BY key, b BY key'],
  ['like', "use a regular expression, such as name MATCHES 'A.*'"],
  ['between', 'write x >= low AND x <= high'],
  ['join', 'write JOIN a BY key LEFT OUTER, b BY key for an outer join, and CROSS a, b for every pair'],
  ['distinct', 'DISTINCT is an operator: in a nested block, write d = DISTINCT bag; and then use d'],
]);

const CONDITION_MARKS = new Set(['==', '!=', '<', '<=', '>', '>=', '?', 'is', 'matches', 'and', 'or', 'in']);

/** Says what is wrong with a token that the grammar has no place for. `keywords` are those that would have fitted. */
export function explain(token: Token, expected: string, keywords: readonly string[]): Explanation {
  const message = `expected ${expected}, found ${describe(token)}`;
  const special = token.kind === 'symbol' ? explainSymbol(token, message) : undefined;
  if (special) return special;
  const habit = SQL_HABITS.get(token.key);
  if (habit) return { code: 'sql-syntax', message, hint: habit };
  return { code: 'syntax', message, hint: hintFor(token, expected, keywords) };
}

export function explainUnclosed(token: Token): Explanation {
  if (token.text.startsWith('/*')) {
    return { code: 'unclosed-comment', message: 'this comment never ends', hint: 'close it with */' };
  }
  return token.text.startsWith('`')
    ? { code: 'unclosed-string', message: 'this command has no closing backtick', hint: 'add ` at its end' }
    : {
        code: 'unclosed-string',
        message: 'this string is not closed on its line',
        hint: "add ' at its end; a quote inside it is written \\'",
      };
}

function explainSymbol({ text }: Token, message: string): Explanation | undefined {
  if (text === '"') {
    return { code: 'double-quotes', message: 'strings take single quotes', hint: `write 'text', not "text"` };
  }
  if ('‘’“”„´′'.includes(text)) {
    return { code: 'curly-quotes', message: `${text} is a typographic quote`, hint: "replace it with a plain '" };
  }
  if (text === '_') return { code: 'syntax', message, hint: 'a name must start with a letter' };
  const spelling = OTHER_SPELLINGS.get(text);
  if (spelling) return { code: 'unknown-operator', message: `Pig has no ${text} operator`, hint: `use ${spelling}` };
  if (/^[ -~]/.test(text)) return undefined;
  const point = (text.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
  return {
    code: 'unexpected-character',
    message: `unexpected character '${text}' (U+${point})`,
    hint: 'outside strings and comments, a script has only ASCII characters',
  };
}

function hintFor(token: Token, expected: string, keywords: readonly string[]): string | undefined {
  if (CONDITION_MARKS.has(token.key) && expected.includes("';'")) {
    return 'here a condition needs parentheses, as in (a > b ? 1 : 0)';
  }
  if (token.kind !== 'word') return undefined;
  const near = closest(token.key, keywords);
  if (near) return `did you mean ${near.toUpperCase()}?`;
  if (!isName(token) && /name|alias|expression/.test(expected)) {
    return `${token.text.toUpperCase()} is a keyword, so it cannot be a name; try ${token.text}_`;
  }
  return undefined;
}

function describe(token: Token): string {
  if (token.kind === 'end') return 'the end of the script';
  if (token.kind === 'string') return 'a string';
  if (token.kind === 'command') return 'a command in backticks';
  return `'${token.text.slice(0, 60)}'`;
}
