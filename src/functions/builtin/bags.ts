import { PigError } from '../../diagnostics/diagnostic.ts';
import { comparator } from '../../values/compare.ts';
import { typeOfDynamic } from '../../values/dynamic.ts';
import { CHARARRAY, INT, OPEN_TUPLE } from '../../values/types.ts';
import { Bag, type Dynamic, type Tuple } from '../../values/value.ts';
import type { FunctionTable } from '../definition.ts';
import { scalar, TAKES_NULLS } from '../overloads.ts';
import { onDynamic } from './arguments.ts';
import { distinctItems, identity, javaText } from './java-objects.ts';
import { BARE_BAG, bagOfItems, computed } from './results.ts';
import { top } from './top.ts';

function bagToString(bag: Bag, delimiter = '_'): string {
  let text = '';
  for (const tuple of bag) for (const field of tuple) text += (text === '' ? '' : delimiter) + javaText(field);
  return text;
}

function bagToTuple(bag: Bag): Tuple {
  const fields: Dynamic[] = [];
  for (const tuple of bag) for (const field of tuple) fields.push(field);
  return fields;
}

function subtract(left: Bag | null, right: Bag | null): Bag {
  const kept = distinctItems(left ?? []);
  for (const tuple of right ?? []) kept.delete(identity(tuple));
  return Bag.of([...kept.values()]);
}

function inOnlyOne(left: Bag, right: Bag): Bag {
  const kept = distinctItems(left);
  for (const [key, tuple] of distinctItems(right)) if (!kept.delete(key)) kept.set(key, tuple);
  return Bag.of([...kept.values()]);
}

function diff(left: Dynamic, right: Dynamic): Bag {
  if (!(left instanceof Bag)) return bagOfItems(identity(left) === identity(right) ? [] : [left, right]);
  if (right instanceof Bag) return inOnlyOne(left, right);
  throw new PigError('wrong-arguments', `DIFF cannot compare a bag with a ${typeOfDynamic(right).kind}`, {
    hint: 'give it two bags',
  });
}

const distinct = (bag: Bag | null): Bag => Bag.of([...distinctItems(bag ?? []).values()].sort(comparator(OPEN_TUPLE)));

export const bags = (): FunctionTable => ({
  TOP: scalar("Gives the tuples with the greatest values in a column, counting from 0. `TOP('ASC')` gives the least.", {
    takes: { count: INT, column: INT, tuples: 'bag' },
    returns: computed('bag', ({ args }, takes) => ({
      name: args[2].name,
      type: args[2].type.kind === 'bag' ? takes[2] : BARE_BAG,
    })),
    create: (_, call, takes) => top(call, takes[2]),
  }),
  DIFF: scalar('Gives the tuples that are in only one of two bags. Two other values are both given if they differ.', {
    takes: { left: 'any', right: 'any' },
    returns: BARE_BAG,
    create: onDynamic(diff),
  }),
  SUBTRACT: scalar(
    'Gives the distinct tuples of the first bag that are not in the second. A null bag counts as empty.',
    {
      takes: { left: 'bag', right: 'bag' },
      returns: BARE_BAG,
      convention: TAKES_NULLS,
      create: onDynamic(subtract),
    },
  ),
  Distinct: scalar('Gives the distinct tuples of a bag. Call it by its class name, since DISTINCT is a keyword.', {
    takes: { tuples: 'bag' },
    returns: BARE_BAG,
    convention: TAKES_NULLS,
    create: onDynamic(distinct),
  }),
  BagToString: scalar(
    'Joins all the fields of a bag into one text, by default with `_` between them.',
    { takes: { tuples: 'bag' }, returns: CHARARRAY, create: onDynamic(bagToString) },
    { takes: { tuples: 'bag', delimiter: CHARARRAY }, returns: CHARARRAY, create: onDynamic(bagToString) },
  ),
  BagToTuple: scalar('Puts all the fields of a bag into one tuple.', {
    takes: { tuples: 'bag' },
    returns: OPEN_TUPLE,
    create: onDynamic(bagToTuple),
  }),
});
