import { type Diagnostic, PigError } from '../../diagnostics/diagnostic.ts';
import type { Span } from '../../diagnostics/span.ts';
import type { Input, Name, PigStatement, Store } from '../../syntax/ast.ts';
import { describeSchema } from '../../values/schema.ts';
import type { Schema } from '../../values/types.ts';
import { project } from '../build.ts';
import type { Catalog } from '../catalog.ts';
import type { Output } from '../nodes.ts';
import { Context, located, suggestion, UNNAMED } from './context.ts';
import { withShortNames } from './field-names.ts';
import { bindAssert, bindFilter, bindSplitOtherwise } from './filters.ts';
import { bindInput, bindOperator } from './operators.ts';
import { type Labelled, type Relation, rowOf, type Source } from './relation.ts';

/**
 * Turns statements into typed plans, one at a time, and remembers their aliases. A mistake in a statement is kept with
 * its alias, and thrown as a `PigError` only when an output or a DESCRIBE needs that alias.
 *
 * `base` is always the working folder at the time of the statement.
 */
export class Binder {
  private readonly context: Context;
  private readonly unreported = new Set<PigError>();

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
        const { operator } = statement;
        const bound = await this.attempt(async () => {
          if (operator.kind === 'reference') return bindInput(operator.input, context);
          return { ...(await bindOperator(operator, context)), label: alias };
        });
        return context.assign(alias, bound);
      }
      case 'split':
        return this.split(statement);
      case 'assert': {
        const bound = await this.attempt(async () =>
          bindAssert(statement, await bindInput(statement.input, context), context),
        );
        return context.assign(context.aliasOf(statement.input), bound);
      }
      case 'defineFunction':
        return context.define(statement.alias.name, statement.function);
      case 'defineCommand':
        // Only STREAM uses a command, and it reports for itself.
        return;
    }
  }

  async store(statement: Store, base: string): Promise<Output> {
    const output = await this.dump(statement.input, statement.span, base);
    const { context } = this;
    const format = await context.imported(context.format(statement.using, 'store'), async (use) => {
      await located(statement.using?.span ?? statement.span, context.catalog.checkStorer(use, output.schema, base));
      return use;
    });
    const isPlain = context.properties.get('pig.store.schema.disambiguate')?.toLowerCase() === 'false';
    const schema = isPlain ? output.schema && withShortNames(output.schema) : output.schema;
    return { ...output, schema, target: { location: statement.path.value, base, format } };
  }

  async dump(input: Input, span: Span, base: string): Promise<Output> {
    const relation = await this.use(input, base);
    const written = relation.uncut ?? relation;
    const rows = written.packed ? written.node : project(written.node, [rowOf(written)], span);
    return { rows, schema: relation.schema, span };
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

  /** Doubts about statements that are legal, each given once. Show them before running an output. */
  takeWarnings(): Diagnostic[] {
    return this.context.warnings.splice(0);
  }

  /** The mistakes in statements that nothing has used, as warnings, each given once. Show them at the end. */
  takeUnusedErrors(): Diagnostic[] {
    const errors = [...this.unreported];
    this.unreported.clear();
    const note = 'this is only a warning, since no output uses the statement';
    return errors.map(({ diagnostic }) => ({
      ...diagnostic,
      severity: 'warning',
      hint: diagnostic.hint ? `${diagnostic.hint}\n${note}` : note,
    }));
  }

  private async split(statement: Extract<PigStatement, { kind: 'split' }>): Promise<void> {
    const { context } = this;
    const input = await this.attempt(() => bindInput(statement.input, context));
    const outputs: [string, Labelled | PigError][] = [];
    const add = async ({ name }: Name, bind: (source: Source) => Promise<Relation>): Promise<void> => {
      const bound = input instanceof PigError ? input : await this.attempt(() => bind(input));
      outputs.push([name, bound instanceof PigError ? bound : { ...bound, label: name }]);
    };
    const { branches, otherwise, span } = statement;
    for (const branch of branches) await add(branch.alias, (source) => bindFilter(branch, source, context));
    if (otherwise) {
      await add(otherwise.alias, (source) => bindSplitOtherwise(branches, otherwise.all, source, span, context));
    }
    // A branch may take the name of a relation that another branch reads.
    for (const [alias, bound] of outputs) context.assign(alias, bound);
  }

  private async attempt<T>(bind: () => Promise<T>): Promise<T | PigError> {
    try {
      return await bind();
    } catch (error) {
      if (!(error instanceof PigError)) throw error;
      this.unreported.add(error);
      return error;
    }
  }

  private async use(input: Input, base: string): Promise<Source> {
    this.context.base = base;
    try {
      return await bindInput(input, this.context);
    } catch (error) {
      if (error instanceof PigError) this.unreported.delete(error);
      throw error;
    }
  }

  private describeAs(alias: string, schema: Schema | undefined): string {
    if (!schema) return `Schema for ${alias} unknown.`;
    return `${alias}: ${describeSchema(schema.map((field) => this.context.names.shown(field)))}`;
  }
}
