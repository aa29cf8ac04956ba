import { PigError } from '../../diagnostics/diagnostic.ts';
import type { Span } from '../../diagnostics/span.ts';
import type { Expression, Operator } from '../../syntax/ast.ts';
import { column, constant, project } from '../build.ts';
import type { Expr } from '../expr.ts';
import type { Join, Node } from '../nodes.ts';
import { bindCall, callBuiltin } from './calls.ts';
import type { Context } from './context.ts';
import type { NamedField } from './field-names.ts';
import { bindKeys, checkDistinctInputs, inputNames, type KeyList, matchKeys, paddedRow } from './keys.ts';
import { compare } from './operations.ts';
import { openTuple, type Relation, type Run, type Source, type Term, termOf, undeclared, unpack } from './relation.ts';

type JoinOperator = Extract<Operator, { kind: 'join' }>;

export async function bindJoin(
  operator: JoinOperator,
  sources: readonly Source[],
  context: Context,
): Promise<Relation> {
  const { outer, parallel, span } = operator;
  checkDistinctInputs('JOIN', sources, span);
  checkMethod(operator);
  const keeps = [outer === 'left' || outer === 'full', outer === 'right' || outer === 'full'] as const;
  // Nulls stand in for the declared fields of an input that has no match.
  const inputs = sources.map((source, index) => (keeps[1 - index] ? unpack(source, span) : source));
  const lists: KeyList[] = [];
  for (const [index, input] of inputs.entries()) {
    const clause = operator.inputs[index];
    if (!input.schema && keeps[1 - index]) {
      throw new PigError(
        'schema-needed',
        `an outer join needs a schema for ${input.alias}, to fill its fields with nulls`,
        {
          span: clause.span,
          hint: 'name its fields with AS',
        },
      );
    }
    const list = await bindKeys(clause.keys, input, clause.span, context);
    const isWholeRow = !input.schema && list.terms.length === 1 && isOpenRun(clause.keys[0]);
    lists.push(isWholeRow ? { ...list, terms: [await nullUnlessFilled(list.terms[0], clause.span, context)] } : list);
  }
  const padded = inputs.map((input, index) => {
    const keys = lists[index].terms.map((term) => term.expr);
    const row = keeps[index] ? paddedRow(input, keys) : undefined;
    return row ? { ...input, node: project(input.node, [row], span) } : input;
  });
  return chain(padded, matchKeys(lists).keys, { keeps, parallel, span });
}

function isOpenRun(key: Expression): boolean {
  return key.kind === 'star' || (key.kind === 'range' && !key.to);
}

/** `*` of a row with no schema is one key here, and several in Pig, where a null in any of them never matches. */
async function nullUnlessFilled({ type, expr }: Term, span: Span, context: Context): Promise<Term> {
  const fields = await bindCall({ name: 'TOBAG', options: [] }, [{ terms: [], tail: expr }], span, context);
  const count = (name: string): Promise<Term> => callBuiltin(name, [fields], span, context);
  const filled = compare('==', await count('COUNT'), await count('COUNT_STAR'), span);
  return termOf({ kind: 'if', type, args: [filled, expr, constant(null, type)] });
}

export function cross(inputs: readonly Source[], span: Span, parallel?: number): Relation {
  const keys = inputs.map(() => []);
  return {
    ...chain(inputs, keys, { keeps: [false, false], parallel, span }),
    single: inputs.every(({ single }) => single),
  };
}

/** Joins from left to right. The first input's columns stay in front, so its keys serve at every step. */
function chain(
  inputs: readonly Source[],
  keys: readonly (readonly Expr[])[],
  details: Pick<Join, 'keeps' | 'parallel' | 'span'>,
): Relation {
  let { node } = inputs[0];
  for (let index = 1; index < inputs.length; index++) {
    const right = inputs[index].node;
    const columns = [...node.columns, ...right.columns];
    node = { kind: 'join', inputs: [node, right], columns, keys: [keys[0], keys[index]], ...details };
  }
  if (inputs.every((input) => undeclared(input).schema)) return { node, schema: prefixedFields(inputs), packed: false };
  return { node: project(node, [openTuple(runsOf(inputs, node))], details.span), packed: true };
}

function prefixedFields(inputs: readonly Source[]): NamedField[] {
  return inputNames(inputs).flatMap((prefix, index) =>
    (inputs[index].schema ?? []).map((field): NamedField => {
      const { name } = field;
      if (name === undefined) return field;
      return { ...field, name: `${prefix.name}::${name}`, synonym: prefix.synonym && `${prefix.synonym}::${name}` };
    }),
  );
}

function runsOf(inputs: readonly Source[], joined: Node): Run[] {
  let position = 0;
  const next = (): Expr => column(joined.columns[position], position++);
  return inputs
    .map(undeclared)
    .map(({ schema }) => (schema ? { terms: schema.map(() => termOf(next())) } : { terms: [], tail: next() }));
}

/** The method is only a hint here, but what Pig refuses to ask for is refused too. */
function checkMethod({ using, outer, inputs, partitioner }: JoinOperator): void {
  if (!using) return;
  const refuse = (problem: string): never => {
    throw new PigError('invalid-join', `a '${using.value}' join ${problem}`, {
      span: using.span,
      hint: 'remove the USING clause',
    });
  };
  if (using.value.startsWith('repl') && (outer === 'right' || outer === 'full')) refuse(`cannot be ${outer} outer`);
  if (using.value === 'skewed' && inputs.length > 2) refuse('takes only two inputs');
  if (using.value === 'skewed' && partitioner) refuse('cannot have PARTITION BY');
}
