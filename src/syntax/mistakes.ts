import { closest } from '../diagnostics/suggest.ts';
import { type Surroundings, slipHint, sqlHabitHint } from './habits.ts';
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

const CONDITION_MARKS = new Set(['==', '!=', '<', '<=', '>', '>=', '?', 'is', 'matches', 'and', 'or', 'in']);

/** Says what is wrong with a token that the grammar has no place for. `keywords` are those that would have fitted. */
export function explain(
  token: Token,
  expected: string,
  keywords: readonly string[],
  around: Surroundings,
): Explanation {
  const message = `expected ${expected}, found ${describe(token)}`;
  const special = token.kind === 'symbol' ? explainSymbol(token) : undefined;
  if (special) return special;
  const habit = sqlHabitHint(around, expected);
  if (habit) return { code: 'sql-syntax', message, hint: habit };
  return { code: 'syntax', message, hint: slipHint(around, expected) ?? hintFor(token, expected, keywords) };
}

export function explainUnclosed(token: Token): Explanation {
  if (token.text.startsWith('/*')) {
    return { code: 'unclosed-comment', message: 'this comment never ends', hint: 'close it with */' };
  }
  const curly = /^'.*?([‘’])/.exec(token.text)?.[1];
  if (curly) return explainCurlyQuote(curly);
  return token.text.startsWith('`')
    ? { code: 'unclosed-string', message: 'this command has no closing backtick', hint: 'add ` at its end' }
    : {
        code: 'unclosed-string',
        message: 'this string is not closed on its line',
        hint: "add ' at its end; a quote inside it is written \\'",
      };
}

function explainCurlyQuote(quote: string): Explanation {
  return { code: 'curly-quotes', message: `${quote} is a typographic quote`, hint: "replace it with a plain '" };
}

function explainSymbol({ text }: Token): Explanation | undefined {
  if (text === '"') {
    return { code: 'double-quotes', message: 'strings take single quotes', hint: `write 'text', not "text"` };
  }
  if ('‘’“”„´′'.includes(text)) return explainCurlyQuote(text);
  const spelling = OTHER_SPELLINGS.get(text);
  if (spelling) return { code: 'unknown-operator', message: `Pig has no ${text} operator`, hint: `use ${spelling}` };
  if (/^[ -~]/.test(text)) return undefined;
  const point = (text.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
  const code = 'unexpected-character';
  if (/\p{C}/u.test(text))
    return { code, message: `there is an invisible character here (U+${point})`, hint: 'delete it' };
  const plain = /[\p{Pd}−]/u.test(text) ? '-' : text.normalize('NFKC');
  const hint = /^[ -~]+$/.test(plain)
    ? `replace it with a plain '${plain}'`
    : 'outside strings and comments, a script has only ASCII characters';
  return { code, message: `unexpected character '${text}' (U+${point})`, hint };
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
