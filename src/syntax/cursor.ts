import { PigError } from '../diagnostics/diagnostic.ts';
import type { Span } from '../diagnostics/span.ts';
import type { AliasMask } from './alias-mask.ts';
import type { Name } from './ast.ts';
import { isName, type Token, tokenAt } from './lexer.ts';
import { MAX_HEIGHT, MAX_NESTING } from './limits.ts';
import type { MappedText } from './mapped-text.ts';
import { type Explanation, explain, explainUnclosed } from './mistakes.ts';
import { lineEnd, matchAt } from './scan.ts';

/** How many characters on each side of a mistake are searched for its cause. */
const SURROUNDINGS = 160;
const STARTS_STATEMENT = /^(dump|describe|explain|illustrate|store|generate|split|define|import|register|assert)$/;
/** A shortcut, or a command of the shell that takes no words. */
const LONE_COMMAND = /(?:\\(?:de|[deiq])\b|(?:quit|exit|aliases|history|help|clear)[ \t;]*$)/imy;

/** The parser's place in a text, with the steps that every rule of the grammar takes. */
export class Cursor {
  readonly input: MappedText;
  /** Present inside a macro's body. */
  readonly mask: AliasMask | undefined;
  /** Where the last token taken ends. */
  offset = 0;
  /** Whether an error came from running out of text. */
  ranOut = false;
  /** The new text of each token that the mask has renamed. */
  readonly renamed = new Map<Token, string>();
  private ahead: Token[] = [];
  private depth = 0;
  private height = 0;

  constructor(input: MappedText, mask?: AliasMask) {
    this.input = input;
    this.mask = mask;
  }

  peek(distance = 0): Token {
    for (;;) {
      const token = this.ahead[distance];
      if (token) return token;
      this.ahead.push(tokenAt(this.input.text, this.ahead.at(-1)?.end ?? this.offset));
    }
  }

  next(): Token {
    const token = this.peek();
    this.ahead.shift();
    this.offset = token.end;
    return token;
  }

  seek(offset: number): void {
    this.offset = offset;
    this.ahead = [];
  }

  /** Whether the next tokens are these keywords or symbols. */
  at(...keys: string[]): boolean {
    return keys.every((key, distance) => this.peek(distance).key === key);
  }

  accept(key: string): boolean {
    const found = this.peek().key === key;
    if (found) this.next();
    return found;
  }

  /** Takes whichever of these comes next. */
  acceptOne<Key extends string>(...keys: Key[]): Key | undefined {
    return keys.find((key) => this.accept(key));
  }

  expect(key: string, expected = /^[a-z]/.test(key) ? key.toUpperCase() : `'${key}'`): void {
    if (!this.accept(key)) this.unexpected(expected, [key]);
  }

  take(kind: Token['kind'], expected: string): Token {
    return this.peek().kind === kind ? this.next() : this.unexpected(expected);
  }

  takeName(expected: string): Token {
    return isName(this.peek()) ? this.next() : this.unexpected(expected);
  }

  name(expected: string): Name {
    const token = this.takeName(expected);
    return { name: token.text, span: this.spanOf(token) };
  }

  /** A token as the name of a relation. */
  alias(token: Token, assigned = false): Name {
    return this.named(token, this.mask?.relation(token.text, assigned));
  }

  /** The token just taken as the name of a field. */
  column(token: Token): Name {
    return this.named(token, this.mask?.column(token.text, this.at('.')));
  }

  /** One or more items with commas between them. */
  list<Item>(item: (cursor: Cursor) => Item): Item[] {
    const items = [item(this)];
    while (this.accept(',')) items.push(item(this));
    return items;
  }

  /** Any number of items in brackets. */
  enclosed<Item>(open: string, close: string, item: (cursor: Cursor) => Item): Item[] {
    this.expect(open);
    const items = this.at(close) ? [] : this.list(item);
    this.expect(close, `',' or '${close}'`);
    return items;
  }

  semicolon(): void {
    if (this.accept(';')) return;
    const token = this.peek();
    const startsStatement = this.peek(1).key === '=' || STARTS_STATEMENT.test(token.key);
    const isCommand = !this.onSameLine(token) && matchAt(LONE_COMMAND, this.input.text, token.start) !== '';
    if (token.kind !== 'end' && !isCommand && !(token.kind === 'word' && startsStatement)) {
      this.unexpected("';'", ['as', 'using', 'parallel', 'desc']);
    }
    this.ranOut = token.kind === 'end';
    throw new PigError('missing-semicolon', "this statement does not end with ';'", {
      span: this.input.span(this.offset - 1, this.offset),
      hint: "add ';' after it",
    });
  }

  /** Whether a token is on the line of the last one taken. */
  onSameLine(token: Token): boolean {
    return !/[\r\n]/.test(this.input.text.slice(this.offset, token.start));
  }

  spanOf(token: Token): Span {
    return this.input.span(token.start, token.end);
  }

  /** From a token to the last one taken. */
  since(first: Token): Span {
    return this.input.span(first.start, Math.max(first.start, this.offset));
  }

  /** Runs a rule that may call itself. */
  nested<Result>(rule: (cursor: Cursor) => Result): Result {
    if (this.depth >= MAX_NESTING) this.refuseDepth(`this is nested more than ${MAX_NESTING} levels deep`);
    this.height = Math.max(this.height, ++this.depth);
    try {
      return rule(this);
    } catch (error) {
      // A caller that is itself deep in the stack leaves less room than the limit needs.
      if (error instanceof RangeError && this.depth === 1) this.refuseDepth('this is nested too deeply');
      throw error;
    } finally {
      this.depth--;
    }
  }

  /** Call it before the first operand of a `chain`, and pass on the result. */
  startChain(): number {
    const outerHeight = this.height;
    this.height = this.depth;
    return outerHeight;
  }

  /** Parses the rest of a chain that leans left. It takes no stack here, but it will in whatever walks the tree. */
  chain<Node>(outerHeight: number, first: Node, extend: (left: Node) => Node | undefined): Node {
    let node = first;
    for (let longer = extend(node); longer; longer = extend(node)) {
      node = longer;
      if (++this.height > MAX_HEIGHT) this.refuseDepth(`this expression chains more than ${MAX_HEIGHT} operations`);
    }
    this.height = Math.max(this.height, outerHeight);
    return node;
  }

  unexpected(expected: string, keywords: readonly string[] = []): never {
    const token = this.peek();
    this.ranOut = token.kind === 'end' || token.kind === 'unclosed';
    if (token.kind === 'unclosed') this.refuseUnclosed(token);
    const { text } = this.input;
    const around = {
      before: text.slice(Math.max(0, this.offset - SURROUNDINGS), this.offset),
      from: text.slice(token.start, token.start + SURROUNDINGS),
    };
    const span = token.kind === 'end' ? this.input.span(this.offset, this.offset) : this.spanOf(token);
    this.refuse(explain(token, expected, keywords, around), span);
  }

  refuseUnclosed(token: Token): never {
    this.refuse(explainUnclosed(token), this.input.span(token.start, lineEnd(this.input.text, token.start)));
  }

  refuse({ code, message, hint }: Explanation, span: Span = this.spanOf(this.peek())): never {
    throw new PigError(code, message, { span, hint });
  }

  private refuseDepth(message: string): never {
    this.refuse({ code: 'too-deep', message, hint: 'split it into several statements' });
  }

  private named(token: Token, name: string = token.text): Name {
    if (name !== token.text) this.renamed.set(token, name);
    return { name, span: this.spanOf(token) };
  }
}
