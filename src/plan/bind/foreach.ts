import { PigError } from '../../diagnostics/diagnostic.ts';
import type { Span } from '../../diagnostics/span.ts';
import type { Expression, NestedAssignment, NestedOperator, Operator } from '../../syntax/ast.ts';
import { describeType } from '../../values/schema.ts';
import { type BagType, bagOf, OPEN_TUPLE, type Schema } from '../../values/types.ts';
import { column, field, filter, project, tuple } from '../build.ts';
import type { Expr } from '../expr.ts';
import type { Node } from '../nodes.ts';
import type { Context } from './context.ts';
import { bindCondition, bindExpression } from './expressions.ts';
import { bindGenerate } from './generate.ts';
import { cross } from './join.ts';
import { explicitCast } from './operations.ts';
import { distinct, limit, order } from './ordering.ts';
import {
  bagRow,
  isDeclared,
  over,
  type Relation,
  rowType,
  type Source,
  type Term,
  termOf,
  unpack,
} from './relation.ts';
import { type Scope, scopeOf } from './scope.ts';

/** One definition of a nested alias. */
interface Local {
  /** How many assignments came before it. */
  readonly position: number;
  readonly valueIn: (scope: Scope) => Promise<Term> | undefined;
}

export async function bindForeach(
  operator: Extract<Operator, { kind: 'foreach' }>,
  input: Source,
  context: Context,
): Promise<Relation> {
  const block = new Block(input, context);
  for (const assignment of operator.nested) await block.assign(assignment);
  return { ...(await bindGenerate(input, operator.items, operator.span, block.scope())), nested: block.schemas };
}

/** The aliases of a FOREACH block. */
class Block {
  readonly schemas = new Map<string, Schema | undefined>();
  private readonly input: Source;
  private readonly context: Context;
  private readonly locals = new Map<string, Local[]>();
  private assigned = 0;

  constructor(input: Source, context: Context) {
    this.input = input;
    this.context = context;
  }

  /** Sees the row of the FOREACH, and the aliases as they are now. */
  scope(): Scope {
    const now = this.assigned;
    const local = (name: string, scope: Scope): Promise<Term> | undefined =>
      this.locals
        .get(name)
        ?.findLast(({ position }) => position < now)
        ?.valueIn(scope);
    return { ...scopeOf(this.input, this.context), local };
  }

  async assign({ alias: { name }, operator }: NestedAssignment): Promise<void> {
    const scope = this.scope();
    let valueIn: Local['valueIn'];
    if (operator.kind === 'expression') {
      const picked = await this.projection(operator.expression, scope);
      valueIn = picked ? this.bag(name, picked, operator.span) : shorthand(operator.expression, scope);
    } else {
      valueIn = this.bag(name, await this.operate(operator, scope), operator.span);
    }
    const definitions = this.locals.get(name) ?? [];
    definitions.push({ position: this.assigned++, valueIn });
    this.locals.set(name, definitions);
  }

  /** The result of an operator is out of sight inside other operators, except as their input. */
  private bag(name: string, result: Rows, span: Span): Local['valueIn'] {
    const term = Promise.resolve(bagTerm(name, result, span));
    this.schemas.set(name, result.rows.schema);
    return (user) => (user.row === this.input ? term : undefined);
  }

  /** Pig takes `alias = bag.field` for an operator, which gives the bag a name and makes a null one empty. */
  private async projection(expression: Expression, scope: Scope): Promise<Rows | undefined> {
    if (expression.kind !== 'project') return undefined;
    const { operand } = expression;
    if (operand.kind !== 'name' && operand.kind !== 'position') return undefined;
    const holder = await attempt(bindExpression(operand, scope));
    return holder?.type.kind === 'bag' ? this.rows(expression, scope) : undefined;
  }

  private async operate(operator: Exclude<NestedOperator, { kind: 'expression' }>, scope: Scope): Promise<Rows> {
    const { span } = operator;
    if (operator.kind === 'cross') {
      const inputs: Rows[] = [];
      for (const input of operator.inputs) inputs.push(await this.rows(input, scope));
      const sources = inputs.map(({ rows }) => unpack(rows, span));
      return { ...inputs[0], rows: { ...inputs[0].rows, schema: undefined, ...cross(sources, span) } };
    }
    const { rows, tupleName } = await this.rows(operator.input, scope);
    const inner: Scope = { ...scope, row: rows, owner: rows.alias, outer: this.input };
    const result = await applyOperator(operator, rows, inner);
    return { rows: { ...rows, schema: undefined, ...result }, tupleName };
  }

  private async rows(input: Expression, scope: Scope): Promise<Rows> {
    const { span } = input;
    const bound = await bindExpression(input, scope);
    const { name, type, expr } = bound.type.kind === 'bytearray' ? explicitCast(bound, bagOf(OPEN_TUPLE), span) : bound;
    if (type.kind !== 'bag') {
      throw new PigError('type-mismatch', `a nested operator needs a bag, and this is ${describeType(type)}`, { span });
    }
    const holder = input.kind === 'project' ? await attempt(bindExpression(input.operand, scope)) : undefined;
    const alias = name ?? holder?.name ?? 'this bag';
    const label = name ?? this.context.inlineLabel();
    return {
      rows: { node: tuplesOf(expr, type, span), schema: type.tuple.fields, packed: true, alias, label },
      tupleName: holder?.type.kind === 'bag' ? holder.type.tupleName : type.tupleName,
    };
  }
}

/** The tuples of a bag, as a relation. */
interface Rows {
  readonly rows: Source;
  readonly tupleName?: string;
}

async function applyOperator(
  operator: Exclude<NestedOperator, { kind: 'expression' | 'cross' }>,
  rows: Relation,
  scope: Scope,
): Promise<Relation> {
  const { span } = operator;
  switch (operator.kind) {
    case 'filter':
      return over(rows, filter(rows.node, await bindCondition(operator.condition, scope), span));
    case 'order':
      return order(operator, rows, scope);
    case 'distinct':
      return distinct(rows, span);
    case 'limit':
      return limit(operator, rows, scope);
    case 'foreach':
      return bindGenerate(rows, operator.items, span, scope);
  }
}

/** Carries on the chain that made the bag, if there is one, so that no bag is built between two operators. */
function tuplesOf(bag: Expr, type: BagType, span: Span): Node {
  if (bag.kind === 'nested') return bag.rows;
  const [source] = bag.args;
  if (bag.kind === 'pick' && source.type.kind === 'bag') {
    const rows = tuplesOf(source, source.type, span);
    const row = column(rows.columns[0], 0);
    return project(rows, [tuple(bag.indexes.map((index) => field(row, index)))], span);
  }
  return { kind: 'unnest', inputs: [], columns: [type.tuple], bag, span };
}

function bagTerm(name: string, { rows, tupleName }: Rows, span: Span): Term {
  const exact = isDeclared(rows) ? unpack(rows, span) : rows;
  const node = exact.packed ? exact.node : project(exact.node, [bagRow(exact)], span);
  return termOf({ kind: 'nested', rows: node, type: bagOf(rowType(exact), tupleName), args: [] }, name);
}

/** As in Pig, an alias for an expression is short for its text, whose fields are those in sight where it is used. */
function shorthand(expression: Expression, definition: Scope): Local['valueIn'] {
  const values = new Map<Relation | undefined, Promise<Term>>();
  return (user) => {
    const value = values.get(user.row) ?? bindExpression(expression, { ...user, local: definition.local });
    values.set(user.row, value);
    return value;
  };
}

async function attempt(term: Promise<Term>): Promise<Term | undefined> {
  try {
    return await term;
  } catch (error) {
    if (error instanceof PigError) return undefined;
    throw error;
  }
}
