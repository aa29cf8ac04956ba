import { toDynamic } from '../../values/dynamic.ts';
import { type BagType, bagOf, OPEN_TUPLE, type Schema, type Type, tupleOf } from '../../values/types.ts';
import type { Bag, Tuple, Value } from '../../values/value.ts';
import type { FunctionDefinition } from '../definition.ts';
import { scalar } from '../overloads.ts';
import { BagCursor, derivedBag } from './derived-bag.ts';

/** The fields of each bag, unless some bag has no schema. */
function schemasOf(takes: readonly Type[]): Schema[] | undefined {
  const schemas = takes.map((type) => (type as BagType).tuple.fields);
  return schemas.every((fields) => fields !== undefined) ? schemas : undefined;
}

/** Each bag's fields start where the schema puts them, even after a tuple of the wrong width. */
function stitchTyped(schemas: readonly Schema[]): (...bags: Bag[]) => Bag {
  let width = 0;
  const starts = schemas.map((fields) => {
    width += fields.length;
    return width - fields.length;
  });
  return (...bags) =>
    derivedBag(bags[0].size, () => {
      const cursors = bags.map((bag) => new BagCursor(bag));
      return (row) => {
        const stitched = new Array<Value>(width);
        let end = 0;
        for (let index = 0; index < bags.length; index++) {
          if (row >= bags[index].size) continue;
          const tuple = cursors[index].at(row);
          while (end < starts[index]) stitched[end++] = null;
          end = starts[index];
          const count = index === bags.length - 1 ? tuple.length : Math.min(tuple.length, schemas[index].length);
          for (let field = 0; field < count; field++) stitched[end++] = tuple[field];
        }
        if (end < width) stitched.length = end;
        return stitched;
      };
    });
}

function stitchOpen(takes: readonly Type[]): (...bags: Bag[]) => Bag {
  const tags = takes.map((type) => toDynamic((type as BagType).tuple));
  return (...bags) =>
    derivedBag(bags[0].size, () => {
      const cursors = bags.map((bag) => new BagCursor(bag));
      return (row) =>
        cursors.flatMap((cursor, index) => (row < bags[index].size ? (tags[index](cursor.at(row)) as Tuple) : []));
    });
}

export const stitch = (): FunctionDefinition =>
  scalar('Joins the tuples of bags by position, giving as many as the first bag has.', {
    takes: { bag: 'bag' },
    repeats: true,
    returns: {
      shown: 'bag',
      field: (_call, takes) => {
        const schemas = schemasOf(takes);
        return { name: 'stitched', type: bagOf(schemas ? tupleOf(schemas.flat()) : OPEN_TUPLE) };
      },
    },
    create: (_context, _call, takes) => {
      const schemas = schemasOf(takes);
      return schemas ? stitchTyped(schemas) : stitchOpen(takes);
    },
  });
