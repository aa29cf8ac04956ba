import { PigError } from '../../diagnostics/diagnostic.ts';
import { comparator } from '../../values/compare.ts';
import type { Call } from '../../values/signature.ts';
import { fieldType, type TupleType } from '../../values/types.ts';
import type { Tuple, Value } from '../../values/value.ts';
import type { FunctionDefinition, FunctionTable } from '../definition.ts';
import { type Aggregation, aggregate } from '../folds.ts';

/** Pig counts `desc` among these. */
const WORDS_FOR_LEAST = /^(?:min|desc|-|small|least)/i;

/** Of tied tuples, the first wins. */
function extremeTuple(tuple: TupleType, index: number, sign: 1 | -1): Aggregation {
  const compare = comparator(fieldType(tuple, index));
  const start = (row: Tuple): Value => ((row[index] ?? null) === null ? null : row);
  const merge = (earlier: Tuple, later: Tuple): Tuple =>
    sign * compare(later[index], earlier[index]) > 0 ? later : earlier;
  return { returns: tuple, folds: [{ state: tuple, from: 'tuple', start, merge }], finish: (best: Value) => best };
}

function byOptions(tuple: TupleType, { options: [position = '1', order = 'max'] }: Call): Aggregation {
  const index = /^\+?\d+$/.test(position) ? Number(position) - 1 : -1;
  if (index < 0 || index >= (tuple.fields?.length ?? Number.POSITIVE_INFINITY)) {
    throw new PigError('wrong-arguments', `ExtremalTupleByNthField finds no field '${position}' in the bag`, {
      hint: "it counts fields from 1, as in ExtremalTupleByNthField('2', 'min')",
    });
  }
  return extremeTuple(tuple, index, WORDS_FOR_LEAST.test(order.trim()) ? -1 : 1);
}

/** As in Pig, the tuple takes the name of its bag. */
function picking(summary: string, choose: (tuple: TupleType, call: Call) => Aggregation): FunctionDefinition {
  const definition = aggregate(summary, ['(bag) → tuple'], (bag, call) => choose(bag.tuple, call));
  return {
    ...definition,
    bind(call) {
      const binding = definition.bind(call);
      return binding && { ...binding, returns: { ...binding.returns, name: call.args[0].name } };
    },
  };
}

export const extremes = (): FunctionTable => ({
  ExtremalTupleByNthField: picking(
    "Gives the tuple of a bag that is greatest or least in one field, chosen by DEFINE's options, such as ('2', 'min').",
    byOptions,
  ),
  MaxTupleBy1stField: picking('Gives the tuple of a bag whose first field is greatest.', (tuple) =>
    extremeTuple(tuple, 0, 1),
  ),
});
