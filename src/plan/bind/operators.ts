import { PigError } from '../../diagnostics/diagnostic.ts';
import type { Span } from '../../diagnostics/span.ts';
import type { Input, Operator } from '../../syntax/ast.ts';
import type { Context } from './context.ts';
import { bindFilter, bindSample } from './filters.ts';
import { bindForeach } from './foreach.ts';
import { bindCube, bindGroup } from './group.ts';
import { bindJoin, cross } from './join.ts';
import { checkDistinctInputs } from './keys.ts';
import { bindLoad } from './load.ts';
import { distinct, limit, order, rank } from './ordering.ts';
import { isDeclared, type Relation, type Source, unpack } from './relation.ts';
import { scopeOf } from './scope.ts';
import { bindStream } from './stream.ts';
import { bindUnion } from './union.ts';

export async function bindInput(input: Input, context: Context): Promise<Source> {
  if (input.kind === 'inline') {
    const label = context.inlineLabel();
    return { ...(await bindOperator(input.operator, context)), label, alias: label };
  }
  if (input.kind === 'previous' && !context.has(context.aliasOf(input))) {
    throw new PigError('unknown-alias', 'no relation has been defined yet', { span: input.span });
  }
  return context.relation(context.aliasOf(input), input.span);
}

export async function bindOperator(operator: Operator, context: Context): Promise<Relation> {
  const { span, parallel } = operator;
  switch (operator.kind) {
    case 'load':
      return bindLoad(operator, context);
    case 'group':
    case 'join': {
      const written = operator.inputs.map(({ input }) => input);
      return overColumns(await bindInputs(written, context), span, (inputs) =>
        operator.kind === 'group' ? bindGroup(operator, inputs, context) : bindJoin(operator, inputs, context),
      );
    }
    case 'union':
      return bindUnion(operator, await bindInputs(operator.inputs, context));
    case 'cross': {
      const sources = await bindInputs(operator.inputs, context);
      checkDistinctInputs('CROSS', sources, span);
      return overColumns(sources, span, (inputs) => cross(inputs, span, parallel));
    }
    case 'native':
      throw new PigError('native-job', 'MAPREDUCE and NATIVE run a Hadoop job, and there is no Hadoop here', {
        span,
        hint: "STORE the job's input, run the job with sh, and LOAD its output",
      });
    default:
      return bindUnary(operator, await bindInput(operator.input, context), context);
  }
}

async function bindUnary(
  operator: Extract<Operator, { input: Input }>,
  input: Source,
  context: Context,
): Promise<Relation> {
  switch (operator.kind) {
    case 'reference':
      return input;
    case 'foreach':
      return bindForeach(operator, input, context);
    case 'filter':
      return bindFilter(operator, input, context);
    case 'sample':
      return bindSample(operator.fraction, input, operator.span, context);
    case 'order':
      return order(operator, input, scopeOf(input, context));
    case 'rank':
      return overColumns([input], operator.span, ([rows]) => rank(operator, rows, scopeOf(rows, context)));
    case 'distinct':
      return distinct(input, operator.span, operator.parallel);
    case 'limit':
      return limit(operator, input, scopeOf(input, context));
    case 'stream':
      return bindStream(operator, input, context);
    case 'cube':
      return bindCube(operator, input, context);
  }
}

async function bindInputs(inputs: readonly Input[], context: Context): Promise<Source[]> {
  const sources: Source[] = [];
  for (const input of inputs) sources.push(await bindInput(input, context));
  return sources;
}

/** Binds an operator over inputs that have a column for each field, and for `Relation.uncut` over the rows as they are. */
async function overColumns(
  sources: readonly Source[],
  span: Span,
  bind: (inputs: readonly Source[]) => Relation | Promise<Relation>,
): Promise<Relation> {
  const relation = await bind(sources.map((source) => unpack(source, span)));
  return sources.some(isDeclared) ? { ...relation, uncut: await bind(sources) } : relation;
}
