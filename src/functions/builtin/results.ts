import type { Call } from '../../values/signature.ts';
import { type BagType, bagOf, type Field, OPEN_TUPLE, type Type } from '../../values/types.ts';
import { Bag, type Value } from '../../values/value.ts';
import type { Overload } from '../overloads.ts';

/** A bag that DESCRIBE shows as `{}`. */
export const BARE_BAG: BagType = { ...bagOf(OPEN_TUPLE), bare: true };

export const bagOfItems = (items: readonly Value[]): Bag => Bag.of(items.map((item) => [item]));

export function computed(shown: string, field: (call: Call, takes: readonly Type[]) => Field): Overload['returns'] {
  return { shown, field };
}
