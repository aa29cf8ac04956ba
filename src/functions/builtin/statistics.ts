import { caster } from '../../values/cast.ts';
import { BYTEARRAY, DOUBLE, fieldType, type Type } from '../../values/types.ts';
import { Bag, Tagged, type Tuple } from '../../values/value.ts';
import type { FunctionDefinition, FunctionTable } from '../definition.ts';
import { scalar } from '../overloads.ts';
import { BARE_BAG } from './results.ts';

type Sums = Record<'count' | 'x' | 'y' | 'xx' | 'yy' | 'xy', number>;
type Reader = (tuple: Tuple | undefined) => number | null;

function firstAsDouble(bag: Type): Reader {
  const cast = caster(bag.kind === 'bag' ? fieldType(bag.tuple, 0) : BYTEARRAY, DOUBLE);
  return (tuple) => {
    const first = tuple?.[0] ?? null;
    return first === null ? null : (cast(first) as number | null);
  };
}

/** Pairs the values of two bags in their order. Gives null if a value is missing. */
function sumsOf(xs: Bag, readX: Reader, ys: Bag, readY: Reader): Sums | null {
  const sums = { count: xs.size, x: 0, y: 0, xx: 0, yy: 0, xy: 0 };
  const others = ys[Symbol.iterator]();
  for (const tuple of xs) {
    const x = readX(tuple);
    const y = readY(others.next().value);
    if (x === null || y === null) return null;
    sums.x += x;
    sums.y += y;
    sums.xx += x * x;
    sums.yy += y * y;
    sums.xy += x * y;
  }
  return sums;
}

function forEachPair(what: string, measure: (sums: Sums) => number): FunctionDefinition {
  return scalar(
    `Gives (name, name, ${what}) for each pair of bags. The names are var0, var1 and so on, or come from DEFINE.`,
    {
      takes: { values: 'bag' },
      repeats: true,
      returns: BARE_BAG,
      create(_, { options }, takes) {
        const readers = takes.map(firstAsDouble);
        const nameOf = (index: number): string => options[index] ?? `var${index}`;
        return (...bags: Bag[]): Bag | null => {
          const rows: Tuple[] = [];
          for (let x = 0; x < bags.length; x++) {
            for (let y = x + 1; y < bags.length; y++) {
              const sums = sumsOf(bags[x], readers[x], bags[y], readers[y]);
              if (sums === null) return null;
              rows.push([nameOf(x), nameOf(y), new Tagged('double', measure(sums))]);
            }
          }
          return Bag.of(rows);
        };
      },
    },
  );
}

export const statistics = (): FunctionTable => ({
  COR: forEachPair(
    'correlation',
    ({ count, x, y, xx, yy, xy }) => (count * xy - x * y) / Math.sqrt((count * xx - x * x) * (count * yy - y * y)),
  ),
  COV: forEachPair('covariance', ({ count, x, y, xy }) => (count * xy - x * y) / (count * count)),
});
