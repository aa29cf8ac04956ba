import { type Diagnostic, PigError } from '../../diagnostics/diagnostic.ts';
import type { Span } from '../../diagnostics/span.ts';
import type { Input, Name, Operator, PigStatement, Store } from '../../syntax/ast.ts';
import { describeSchema } from '../../values/schema.ts';
import type { Schema } from '../../values/types.ts';
import type { Catalog } from '../catalog.ts';
import type { Output } from '../nodes.ts';
import type { Step } from '../step.ts';
import { bindAssert } from './assert.ts';
import { Context, located, suggestion, UNNAMED } from './context.ts';
import { withShortNames } from './field-names.ts';
import { bindFilter, bindSplitOtherwise } from './filters.ts';
import { inputsNamedIn, Mistakes } from './mistakes.ts';
import { bindInput, bindOperator } from './operators.ts';
import type { Labelled, Relation, Source } from './relation.ts';
import { writtenRows } from './stream.ts';

const KEEPS_FIELDS: readonly Operator['kind'][] = ['filter', 'sample', 'order', 'distinct', 'limit'];
/** Stands for a syntax error, which the parser has reported. */
const UNPARSED = new PigError('syntax-error', 'the statement did not parse');

/** What one alias is to become. With mistakes, a relation only serves to check the statements after it. */
interface Attempt {
  readonly alias: string;
  readonly span: Span;
  readonly relation: Labelled | PigError;
  readonly mistakes: readonly PigError[];
}

function outputOf(relation: Relation, span: Span): Output {
  return { rows: writtenRows(relation, span), schema: relation.schema, span };
}

/**
 * Turns statements into typed plans, one at a time, and remembers their aliases. A mistake in a statement is kept with
 * its alias, and thrown as a `PigError` only when an output or a DESCRIBE needs that alias.
 *
 * `base` is always the working folder at the time of the statement.
 */
export class Binder {
  /** Every assignment that had no mistake, in order. */
  readonly steps: Step[] = [];
  /** A mistake is thrown at once, and its alias stays as it was. */
  isEager = false;
  private readonly context: Context;
  private readonly mistakes = new Mistakes();
  private readonly replacements = new Map<string, Operator>();
  private readonly unparsed = new Set<string>();

  /** `properties` is read at each statement, so it may change between them. */
  constructor(catalog: Catalog, properties: ReadonlyMap<string, string> = new Map()) {
    this.context = new Context(catalog, properties);
  }

  /**
   * Takes in any statement but STORE. ASSERT is not an output of its own: as in Pig, it puts a checking filter under
   * its alias, so it runs with each later output that reads the alias, and never if there is none.
   */
  async bind(statement: Exclude<PigStatement, Store>, base: string): Promise<void> {
    const { context } = this;
    context.base = base;
    switch (statement.kind) {
      case 'assign': {
        const alias = statement.alias?.name ?? UNNAMED;
        return this.assign([await this.assignment(alias, statement.operator, statement.span)]);
      }
      case 'split':
        return this.assign(await this.split(statement));
      case 'assert': {
        const input = (): Promise<Source> => bindInput(statement.input, context);
        const bind = async (): Promise<Labelled> => bindAssert(statement, await input(), context);
        return this.assign([await this.attempt(context.aliasOf(statement.input), statement, bind, input)]);
      }
      case 'defineFunction':
        return context.define(statement.alias.name, statement.function);
      case 'defineCommand':
        context.commands.set(statement.alias.name, statement.command);
        return;
    }
  }

  /** From now on, whatever is assigned to the alias, it gets this. */
  replace(alias: string, operator: Operator): void {
    this.replacements.set(alias, operator);
  }

  /** Statements that would have assigned these did not parse, so nothing is said of those that read them. */
  markUnparsed(aliases: readonly string[]): void {
    for (const alias of aliases) {
      this.unparsed.add(alias);
      this.context.assign(alias, UNPARSED);
    }
  }

  async store(statement: Store, base: string): Promise<Output> {
    const output = await this.dump(statement.input, statement.span, base);
    const { context } = this;
    const isPlain = context.properties.get('pig.store.schema.disambiguate')?.toLowerCase() === 'false';
    const schema = isPlain ? output.schema && withShortNames(output.schema) : output.schema;
    const format = await context.imported(context.format(statement.using, 'store'), async (use) => {
      const asked = context.catalog.storer(use, schema, statement.path.value, base);
      const origin = await located(statement.using?.span ?? statement.span, asked);
      return origin ? { ...use, origin } : use;
    });
    return { ...output, schema, target: { location: statement.path.value, base, format } };
  }

  async dump(input: Input, span: Span, base: string): Promise<Output> {
    return outputOf(await this.use(input, base), span);
  }

  /** The line that DESCRIBE prints, without its line break. `nested` names an alias inside a FOREACH block. */
  async describe(input: Input, nested: string | undefined, base: string): Promise<string> {
    const relation = await this.use(input, base);
    const alias = this.context.aliasOf(input);
    if (nested === undefined) return this.describeAs(alias, relation.schema);
    if (!relation.nested?.has(nested)) {
      throw new PigError('unknown-alias', `${alias} has no nested alias '${nested}'`, {
        span: input.span,
        hint: suggestion(nested, relation.nested?.keys() ?? []),
      });
    }
    return this.describeAs(`${alias}::${nested}`, relation.nested.get(nested));
  }

  /** The name that an input goes by: for `@`, the alias that was assigned last. */
  aliasOf(input: Input): string {
    return this.context.aliasOf(input);
  }

  aliases(): string[] {
    return this.context.aliases().filter((alias) => alias !== UNNAMED);
  }

  /** The names that DEFINE has given. */
  definedNames(): string[] {
    return this.context.definedNames();
  }

  /** Doubts about statements that are legal, each given once. Show them before running an output. */
  takeWarnings(): Diagnostic[] {
    return this.context.warnings.splice(0);
  }

  /** Every mistake behind the outputs that have been refused, of which each threw only the first. */
  takeErrors(): Diagnostic[] {
    return this.mistakes.takeUsed();
  }

  /** The mistakes in statements that nothing has used, as warnings, each given once. Show them at the end. */
  takeUnusedErrors(): Diagnostic[] {
    return this.mistakes.takeUnused();
  }

  /** Whether an error only follows from a syntax error. */
  isEcho(diagnostic: Diagnostic): boolean {
    return diagnostic.message === UNPARSED.message;
  }

  private assignment(alias: string, written: Operator, span: Span): Promise<Attempt> {
    const { context } = this;
    const operator = this.replacements.get(alias) ?? written;
    const bind = async (from: Operator): Promise<Labelled> =>
      from.kind === 'reference'
        ? bindInput(from.input, context)
        : { ...(await bindOperator(from, context)), label: alias };
    const standIn = (): Promise<Labelled> | undefined => {
      if (operator.kind === 'load' && operator.as) return bind({ ...operator, using: undefined });
      return KEEPS_FIELDS.includes(operator.kind) && 'input' in operator
        ? bindInput(operator.input, context)
        : undefined;
    };
    return this.attempt(alias, { span, operator }, () => bind(operator), standIn);
  }

  /** A branch may take the name of a relation that another branch reads, so none is assigned before all are bound. */
  private async split(statement: Extract<PigStatement, { kind: 'split' }>): Promise<Attempt[]> {
    const { context } = this;
    const { branches, otherwise, span } = statement;
    const attempts: Attempt[] = [];
    let source: Promise<Source> | undefined;
    const input = (): Promise<Source> => {
      source ??= bindInput(statement.input, context);
      return source;
    };
    const add = async ({ name }: Name, bind: (source: Source) => Promise<Relation>): Promise<void> => {
      const labelled = async (): Promise<Labelled> => ({ ...(await bind(await input())), label: name });
      attempts.push(await this.attempt(name, statement, labelled, input));
    };
    for (const branch of branches) await add(branch.alias, (rows) => bindFilter(branch, rows, context));
    if (otherwise)
      await add(otherwise.alias, (rows) => bindSplitOtherwise(branches, otherwise.all, rows, span, context));
    return attempts;
  }

  /** `standIn` gives a relation with the fields that the statement would have had, where a mistake leaves them known. */
  private async attempt(
    alias: string,
    statement: { readonly span: Span; readonly operator?: Operator; readonly input?: Input },
    bind: () => Promise<Labelled>,
    standIn?: () => Promise<Labelled> | undefined,
  ): Promise<Attempt> {
    const { aliasesRead } = this.context;
    aliasesRead.clear();
    const bound = await bind().catch(asMistake);
    const inherited = this.mistakes.of([...inputsNamedIn(statement), ...aliasesRead]);
    if (!(bound instanceof PigError)) return { alias, span: statement.span, relation: bound, mistakes: inherited };
    const other = await standIn?.()?.catch(asMistake);
    const relation = other === undefined || other instanceof PigError ? bound : other;
    return { alias, span: statement.span, relation, mistakes: [...new Set([...inherited, bound])] };
  }

  private assign(attempts: readonly Attempt[]): void {
    if (this.isEager) this.refuse(attempts.flatMap(({ mistakes }) => mistakes));
    for (const { alias, span, relation, mistakes } of attempts) {
      this.context.assign(alias, this.unparsed.has(alias) ? UNPARSED : relation);
      this.mistakes.keep(alias, mistakes);
      if (relation instanceof PigError || mistakes.length > 0) continue;
      const nodes = relation.uncut ? [relation.node, relation.uncut.node] : [relation.node];
      this.steps.push({ alias, span, nodes, output: outputOf(relation, span) });
    }
  }

  private async use(input: Input, base: string): Promise<Source> {
    this.context.base = base;
    const bind = (): Promise<Source> => bindInput(input, this.context);
    const { relation, mistakes } = await this.attempt(UNNAMED, { span: input.span, input }, bind);
    this.refuse(mistakes);
    return relation as Source;
  }

  private refuse(mistakes: readonly PigError[]): void {
    this.mistakes.markUsed(mistakes);
    if (mistakes.length > 0) throw mistakes[0];
  }

  private describeAs(alias: string, schema: Schema | undefined): string {
    if (!schema) return `Schema for ${alias} unknown.`;
    return `${alias}: ${describeSchema(schema.map((field) => this.context.names.shown(field)))}`;
  }
}

function asMistake(error: unknown): PigError {
  if (error instanceof PigError) return error;
  throw error;
}
