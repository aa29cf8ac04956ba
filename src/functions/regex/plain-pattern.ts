import { quote } from './scanner.ts';

// Pig hands a constant MATCHES pattern to an automaton library unless it sees something that only Java can do.
// That dialect differs: a dot takes line breaks, "text" is quoted, and a character with no role stands for itself.

const ESCAPE = /\\./gs;
const JAVA_ONLY_ESCAPE = /[\daexucQwWdDsSpPbBAGzZ]/;
const JAVA_ONLY_SYNTAX = /&&|[?*+}][?+]|[$^]|\(\?|\[[^[\]]*\[/;
const MAX_NESTING = 200;

/** The Java pattern that matches as a constant MATCHES pattern does in Pig. */
export function constantPatternAsJava(pattern: string): string {
  const escapes = pattern.match(ESCAPE) ?? [];
  if (escapes.some((text) => JAVA_ONLY_ESCAPE.test(text)) || JAVA_ONLY_SYNTAX.test(pattern.replace(ESCAPE, '_'))) {
    return pattern;
  }
  return new PlainReader(pattern).read() ?? pattern;
}

class PlainReader {
  private readonly pattern: string;
  private at = 0;
  private malformed = false;

  constructor(pattern: string) {
    this.pattern = pattern;
  }

  /** Undefined if the dialect refuses the pattern. Pig then turns to Java. */
  read(): string | undefined {
    const source = this.alternatives(0);
    return this.malformed || this.at < this.pattern.length ? undefined : `(?s)${source}`;
  }

  private alternatives(depth: number): string {
    let source = this.repeated(depth);
    while (!this.malformed && this.at < this.pattern.length && this.pattern[this.at] !== ')') {
      source += (this.take(/\|/y) ?? '') + this.repeated(depth);
    }
    return source;
  }

  private repeated(depth: number): string {
    let source = this.atom(depth);
    for (let counts = 0; ; counts++) {
      const count = this.take(/[?*+]|\{\d+(?:,\d*)?\}/y);
      if (count === undefined) break;
      source = (counts === 0 ? source : `(?:${source})`) + count;
    }
    this.malformed ||= this.pattern[this.at] === '{';
    return source;
  }

  private atom(depth: number): string {
    if (this.take(/\./y)) return '.';
    if (this.take(/\(\)/y)) return '(?:)';
    if (this.take(/"/y)) return `(?:${quote(this.expect(/[^"]*"/y).slice(0, -1))})`;
    if (this.take(/\[/y)) return this.characterClass();
    if (depth > MAX_NESTING) this.malformed = true;
    else if (this.take(/\(/y)) return `(?:${this.alternatives(depth + 1)}${this.expect(/\)/y)}`;
    return this.character();
  }

  private characterClass(): string {
    let members = '';
    do {
      members += this.character();
      if (this.take(/-(?!\])/y)) members += `-${this.character()}`;
    } while (!this.malformed && !this.take(/\]/y));
    return `[${members}]`;
  }

  private character(): string {
    this.take(/\\/y);
    return quote(this.expect(/./suy));
  }

  private take(token: RegExp): string | undefined {
    token.lastIndex = this.at;
    const text = token.exec(this.pattern)?.[0];
    this.at += text?.length ?? 0;
    return text;
  }

  private expect(token: RegExp): string {
    const text = this.take(token);
    this.malformed ||= text === undefined;
    return text ?? '';
  }
}
