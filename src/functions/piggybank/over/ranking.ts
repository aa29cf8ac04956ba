import { PigError } from '../../../diagnostics/diagnostic.ts';
import { equality } from '../../../values/compare.ts';
import { BYTEARRAY, DOUBLE, fieldType, INT, type Type } from '../../../values/types.ts';
import type { Tuple } from '../../../values/value.ts';
import { BagCursor } from '../derived-bag.ts';
import { converter, type WindowBinder } from './window.ts';

function needs(name: string, what: string, example: number): PigError {
  return new PigError('wrong-arguments', `Over's ${name} needs ${what}`, {
    hint: `for example, Over(sorted, '${name}', -1, -1, ${example})`,
  });
}

function byPosition(gives: Type, valueAt: (row: number, size: number) => number): WindowBinder {
  return () => ({
    gives,
    takes: [],
    create(result, context) {
      const convert = converter(gives, result, context);
      return (bag) => (row) => convert(valueAt(row, bag.size));
    },
  });
}

const ntile: WindowBinder = (_tuple, extras, name) => {
  if (extras.length !== 1) throw needs(name, 'the number of buckets', 4);
  return {
    gives: INT,
    takes: [INT],
    create(result, context) {
      const convert = converter(INT, result, context);
      return ({ size }, _frame, [buckets]) => {
        if (buckets === null) return () => null;
        const filled = Math.min(buckets as number, size);
        return (row) => convert(Math.trunc((row * filled) / size) + 1);
      };
    },
  };
};

/** Neighbours that agree in the given fields are tied. */
function byRank(gives: Type, value: (rank: number, denseRank: number, size: number) => number): WindowBinder {
  return (tuple, extras, name) => {
    if (extras.length === 0) throw needs(name, 'the positions of the fields that the bag is ordered by', 0);
    const width = tuple.fields?.length ?? Number.POSITIVE_INFINITY;
    return {
      gives,
      takes: extras.map(() => INT),
      create(result, context) {
        const convert = converter(gives, result, context);
        const equalities = (tuple.fields ?? []).map((_field, index) => equality(fieldType(tuple, index)));
        const untyped = equality(BYTEARRAY);
        return (bag, _frame, values) => {
          if (values.includes(null)) return () => null;
          const keys = values as readonly number[];
          const outside = keys.find((key) => key < 0 || key >= width);
          if (outside !== undefined)
            throw needs(name, `a field of the bag, and there is none at position ${outside}`, 0);
          const cursor = new BagCursor(bag);
          let previous: Tuple = [];
          let current: Tuple = [];
          let rank = 0;
          let denseRank = 0;
          const agrees = (key: number): boolean =>
            (equalities[key] ?? untyped)(previous[key] ?? null, current[key] ?? null);
          return (row) => {
            previous = current;
            current = cursor.at(row);
            if (row === 0 || !keys.every(agrees)) {
              rank = row + 1;
              denseRank++;
            }
            return convert(value(rank, denseRank, bag.size));
          };
        };
      },
    };
  };
}

export const rankingWindows = (): [string, WindowBinder][] => [
  ['row_number', byPosition(INT, (row) => row + 1)],
  ['rank', byRank(INT, (rank) => rank)],
  ['dense_rank', byRank(INT, (_rank, denseRank) => denseRank)],
  ['percent_rank', byRank(DOUBLE, (rank, _denseRank, size) => (rank - 1) / (size - 1))],
  // Unlike SQL's, Pig's takes no notice of ties.
  ['cume_dist', byPosition(DOUBLE, (row, size) => (row + 1) / size)],
  ['ntile', ntile],
];
