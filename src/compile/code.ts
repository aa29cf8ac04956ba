import type { Span } from '../diagnostics/span.ts';
import type { Origin } from '../values/signature.ts';
import { outline } from './outline.ts';

/**
 * `loop` runs many times and `branch` is part of an expression, so a value from outside them is computed before them.
 * `guard` is a filter's: a value is computed inside it, only for the rows that pass.
 */
type BlockKind = 'loop' | 'branch' | 'guard';

export interface Block {
  readonly kind: BlockKind;
  readonly lines: string[];
}

const SIMPLE = /^!?[\w.$]+$/;

/** Builds the source of one stage. Its prelude runs once on each thread, and its `run` function once for each task. */
export class Code {
  readonly constants: unknown[] = [];
  /** The places in the script that errors and warnings can name. */
  readonly sites: Span[] = [];
  /** The kinds of users' code that it calls. */
  readonly origins = new Set<Origin['kind']>();
  /** The loop over a LOAD's records, and the sites inside it, at which the current record is known. */
  scan: Block | undefined;
  readonly sitesInScan: number[] = [];
  holders = 0;
  readonly prelude: Block = { kind: 'guard', lines: [] };
  private open: Block[] = [this.prelude];
  private readonly declared = new Map<string, string>();
  private readonly outlined = new Map<string, string>();
  private names = 0;

  name(prefix: string): string {
    return `${prefix}$${this.names++}`;
  }

  get current(): Block {
    return this.open[this.open.length - 1];
  }

  isOpen(block: Block): boolean {
    return this.open.includes(block);
  }

  isInLoopSince(block: Block): boolean {
    return this.open.slice(this.open.indexOf(block) + 1).some(({ kind }) => kind === 'loop');
  }

  line(text: string): void {
    this.current.lines.push(text);
  }

  /** Evaluates an expression here, and gives a name for it. */
  const(expression: string, prefix = 'v'): string {
    const name = this.name(prefix);
    this.line(`const ${name} = ${expression};`);
    return name;
  }

  /** Like `const`, but leaves a name or a literal as it is. */
  named(expression: string): string {
    return SIMPLE.test(expression) ? expression : this.const(expression);
  }

  let(initial: string, prefix = 'v'): string {
    const name = this.name(prefix);
    this.line(`let ${name} = ${initial};`);
    return name;
  }

  /** Evaluates an expression in the prelude. */
  declare(expression: string, prefix: string): string {
    return this.inPrelude(() => this.const(expression, prefix));
  }

  /** The only way by which the user's text reaches generated code. The value must survive a structured clone. */
  constant(value: unknown): string {
    const source = (): string => this.declare(`constants[${this.constants.push(value) - 1}]`, 'constant');
    if (typeof value !== 'string') return source();
    const name = this.declared.get(value) ?? source();
    this.declared.set(value, name);
    return name;
  }

  site(span: Span): number {
    if (this.scan && this.isOpen(this.scan)) this.sitesInScan.push(this.sites.length);
    return this.sites.push(span) - 1;
  }

  /** An expression that gives one operator its share of memory. */
  allowance(count = 1): string {
    this.holders += count;
    return 'task.allowance()';
  }

  block(kind: BlockKind, header: string, body: () => void): void {
    const block: Block = { kind, lines: [] };
    this.within([...this.open, block], body);
    // What one round of a loop puts in scratch is dead by the next.
    const mark = kind === 'loop' && block.lines.some((line) => line.includes('scratch.')) && this.const('scratch.top');
    this.line(`${header} {`);
    if (mark) this.line(`  scratch.top = ${mark};`);
    for (const line of block.lines) this.line(`  ${line}`);
    this.line('}');
    if (mark) this.line(`scratch.top = ${mark};`);
  }

  /** Leaves out the test where it is known. */
  when(kind: 'guard' | 'branch', condition: string, body: () => void): void {
    this.block(kind, condition === 'true' ? '' : `if (${condition})`, body);
  }

  /** Declares a function in the prelude. It can use no value of the code around this call. */
  function(prefix: string, arity: number, body: (...parameters: string[]) => void): string {
    const name = this.name(prefix);
    const parameters = Array.from({ length: arity }, () => this.name('address'));
    const lines: string[] = [];
    this.within([this.prelude, { kind: 'guard', lines }], () => body(...parameters));
    this.prelude.lines.push(
      `const ${name} = (${parameters.join(', ')}) => {`,
      lines.map((line) => `  ${line}`).join('\n'),
      '};',
    );
    return name;
  }

  /**
   * If `isApart`, emits code as a call of a function. It may read the variables around it, but not set them. `body` may
   * give an expression, and this then gives a name for its value.
   */
  apart(isApart: boolean, body: () => string | undefined): string {
    if (!isApart) return this.named(body() ?? '0');
    const block: Block = { kind: 'guard', lines: [] };
    const result = this.within([...this.open, block], body);
    const { source, args } = outline([...block.lines, ...(result ? [`return ${result};`] : [])].join('\n'));
    const name = this.outlined.get(source) ?? this.declare(source, 'shared');
    this.outlined.set(source, name);
    const call = `${name}(${args.join(', ')})${source.includes('scratch.') ? ' /* moves scratch.top */' : ''}`;
    if (result) return this.const(call);
    this.line(`${call};`);
    return '0';
  }

  inPrelude<Result>(emit: () => Result): Result {
    return this.within([this.prelude], emit);
  }

  /** Emits on first use: as late as it can, but outside every loop and branch that has begun since `home`. */
  lazy<Result>(emit: () => Result, home: Block = this.current): () => Result {
    let known: { result: Result; block: Block } | undefined;
    return () => {
      if (known === undefined || !this.isOpen(known.block)) {
        let depth = this.open.indexOf(home) + 1;
        if (depth === 0) throw new Error('a value is used outside its block');
        while (home !== this.prelude && this.open[depth]?.kind === 'guard') depth++;
        known = { block: this.open[depth - 1], result: this.within(this.open.slice(0, depth), emit) };
      }
      return known.result;
    };
  }

  finish(run: string): string {
    return `${this.prelude.lines.join('\n')}\nreturn ${run};`;
  }

  private within<Result>(open: Block[], emit: () => Result): Result {
    const outer = this.open;
    this.open = open;
    const result = emit();
    this.open = outer;
    return result;
  }
}

export function any(conditions: readonly string[]): string {
  const open = [...new Set(conditions)].filter((condition) => condition !== 'false');
  if (open.includes('true')) return 'true';
  return open.length > 1 ? `(${open.join(' || ')})` : (open[0] ?? 'false');
}

export function not(condition: string): string {
  return condition === 'true' ? 'false' : condition === 'false' ? 'true' : `!${condition}`;
}

export function choose(condition: string, whenTrue: string, whenFalse: string): string {
  if (condition === 'true' || condition === 'false') return condition === 'true' ? whenTrue : whenFalse;
  return `(${condition} ? ${whenTrue} : ${whenFalse})`;
}
