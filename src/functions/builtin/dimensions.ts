import { checkCubeSize, UNKNOWN_DIMENSION } from '../../values/cube.ts';
import type { Call } from '../../values/signature.ts';
import { BYTEARRAY, bagOf, type Field, OPEN_TUPLE, type Type, tupleOf } from '../../values/types.ts';
import { withoutGuarantees } from '../../values/unify.ts';
import { Bag, type Tuple, type Value } from '../../values/value.ts';
import type { FunctionDefinition, FunctionTable } from '../definition.ts';
import { scalar, TAKES_NULLS } from '../overloads.ts';
import { computed } from './results.ts';

type Combine = (values: Tuple, all: readonly Value[]) => Tuple[];

function cube(values: Tuple, all: readonly Value[]): Tuple[] {
  checkCubeSize(values.length);
  const rows: Tuple[] = [];
  for (let mask = 0; mask < 1 << values.length; mask++) {
    const row = values.slice();
    for (let index = 0; index < row.length; index++)
      if ((mask >> (row.length - 1 - index)) & 1) row[index] = all[index];
    rows.push(row);
  }
  return rows;
}

function rollup(values: Tuple, all: readonly Value[]): Tuple[] {
  const rows: Tuple[] = [];
  for (let kept = values.length; kept >= 0; kept--)
    rows.push(values.map((value, index) => (index < kept ? value : all[index])));
  return rows;
}

/** Text can stand only in a chararray or an untyped field. Elsewhere it is null. */
function textAs(text: string | undefined, { kind }: Type = BYTEARRAY): Value {
  return text !== undefined && (kind === 'chararray' || kind === 'bytearray') ? text : null;
}

function field({ args, open }: Call): Field {
  const fields = args.map(({ name, type }) => ({ name, type: withoutGuarantees(type) }));
  return { name: 'dimensions', type: bagOf(open ? OPEN_TUPLE : tupleOf(fields)) };
}

function combining(summary: string, combine: Combine): FunctionDefinition {
  return scalar(summary, {
    takes: { dimension: 'any' },
    repeats: true,
    returns: computed('bag', field),
    convention: TAKES_NULLS,
    create:
      (_, { options }, takes) =>
      (...values: Value[]): Bag => {
        const known = values.map((value, index) => value ?? textAs(UNKNOWN_DIMENSION, takes[index]));
        const all = values.map((_, index) => textAs(options[0], takes[index]));
        return Bag.of(combine(known, all));
      },
  });
}

export const dimensions = (): FunctionTable => ({
  CubeDimensions: combining(
    "Gives every combination of the values and null, for CUBE. A null text becomes 'unknown'. DEFINE can name a marker to use for null.",
    cube,
  ),
  RollupDimensions: combining('Gives the values with more and more of the last ones null, for ROLLUP.', rollup),
});
