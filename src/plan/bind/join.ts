import { PigError } from '../../diagnostics/diagnostic.ts';
import type { Span } from '../../diagnostics/span.ts';
import type { Operator } from '../../syntax/ast.ts';
import { column, project } from '../build.ts';
import type { Expr } from '../expr.ts';
import type { Join, Node } from '../nodes.ts';
import type { Context } from './context.ts';
import type { NamedField } from './field-names.ts';
import { bindKeys, checkDistinctInputs, inputNames, type KeyList, matchKeys, paddedRow } from './keys.ts';
import { openTuple, type Relation, type Run, type Source, termOf, unpack } from './relation.ts';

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
  const inputs = sources.map((source) => unpack(source, span));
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
    lists.push(await bindKeys(clause.keys, input, clause.span, context));
  }
  const padded = inputs.map((input, index) => {
    const keys = lists[index].terms.map((term) => term.expr);
    const row = keeps[index] ? paddedRow(input, keys) : undefined;
    return row ? { ...input, node: project(input.node, [row], span) } : input;
  });
  return chain(padded, matchKeys(lists).keys, { keeps, parallel, span });
}

export function cross(sources: readonly Source[], span: Span, parallel?: number): Relation {
  const inputs = sources.map((source) => unpack(source, span));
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
  if (inputs.every((input) => input.schema)) return { node, schema: prefixedFields(inputs), packed: false };
  return { node: project(node, [openTuple(runsOf(inputs, node))], details.span), packed: true };
}

function prefixedFields(inputs: readonly Source[]): NamedField[] {
  return inputNames(inputs).flatMap((prefix, index) =>
    (inputs[index].schema ?? []).map(({ name, type }): NamedField => {
      if (name === undefined) return { type };
      return { name: `${prefix.name}::${name}`, synonym: prefix.synonym && `${prefix.synonym}::${name}`, type };
    }),
  );
}

function runsOf(inputs: readonly Source[], joined: Node): Run[] {
  let position = 0;
  const next = (): Expr => column(joined.columns[position], position++);
  return inputs.map(({ schema }) =>
    schema ? { terms: schema.map(() => termOf(next())) } : { terms: [], tail: next() },
  );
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
