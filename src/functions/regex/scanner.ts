import { PigError } from '../../diagnostics/diagnostic.ts';

const MAX_NESTING = 200;

/** The state of reading one Java pattern: the place, and the flags in force there. */
export class Scanner {
  /** The letters of the inline flags that are on. */
  flags = '';
  private readonly pattern: string;
  private readonly chars: readonly string[];
  private at = 0;
  private depth = 0;

  constructor(pattern: string) {
    this.pattern = pattern;
    this.chars = [...withoutQuotes(pattern)];
  }

  has(flag: string): boolean {
    return this.flags.includes(flag);
  }

  /** The next character that counts, or '' at the end. Under `(?x)`, spaces and comments do not count. */
  peek(): string {
    for (let comment = false; this.has('x') && this.at < this.chars.length; this.at++) {
      const char = this.chars[this.at];
      comment = char === '#' || (comment && char !== '\n' && char !== '\r');
      if (!comment && !' \t\n\v\f\r'.includes(char)) break;
    }
    return this.peekRaw();
  }

  peekRaw(ahead = 0): string {
    return this.chars[this.at + ahead] ?? '';
  }

  next(): string {
    this.peek();
    return this.nextRaw();
  }

  nextRaw(): string {
    return this.chars[this.at++] ?? '';
  }

  accept(char: string): boolean {
    if (this.peek() !== char) return false;
    this.at++;
    return true;
  }

  /** Takes up to `limit` characters of a class. */
  take(kind: RegExp, limit: number = Number.POSITIVE_INFINITY): string {
    let text = '';
    while (text.length < limit && kind.test(this.peekRaw())) text += this.nextRaw();
    return text;
  }

  nested<Result>(read: () => Result): Result {
    if (++this.depth > MAX_NESTING) this.fail(`it is nested more than ${MAX_NESTING} deep`);
    const result = read();
    this.depth--;
    return result;
  }

  fail(reason: string): never {
    throw badPattern(this.pattern, reason);
  }
}

export function badPattern(pattern: string, reason: string): PigError {
  const shown = pattern.length > 80 ? `${pattern.slice(0, 80)}...` : pattern;
  return new PigError('bad-pattern', `'${shown}' is not a regular expression: ${reason}`, {
    hint: "to match a special character as itself, put two backslashes before it in the script, as in '\\\\('",
  });
}

/** A Java pattern that matches just this text. */
export function quote(text: string): string {
  return text.replace(/[^a-z]/giu, (char) => `\\x{${codePoint(char).toString(16)}}`);
}

export function codePoint(char: string): number {
  return char.codePointAt(0) ?? 0;
}

/** `\Q...\E` may stand anywhere, even inside a class, so it is spelt out before the rest is read. */
function withoutQuotes(pattern: string): string {
  return pattern.replace(/\\Q(.*?)(?:\\E|$)|\\./gs, (whole, quoted?: string) =>
    quoted === undefined ? whole : quote(quoted),
  );
}
