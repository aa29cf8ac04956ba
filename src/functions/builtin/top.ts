import { PigError } from '../../diagnostics/diagnostic.ts';
import { comparator } from '../../values/compare.ts';
import type { Call } from '../../values/signature.ts';
import { BYTEARRAY, fieldType, type Type } from '../../values/types.ts';
import { Bag, type Tuple } from '../../values/value.ts';
import type { Implementation } from '../definition.ts';
import { byLast } from './arguments.ts';

type Order = (a: Tuple, b: Tuple) => number;

// The heap moves its items exactly as Java's PriorityQueue does, since that decides ties and the order of the result.
function add(heap: Tuple[], tuple: Tuple, order: Order): void {
  let at = heap.length;
  for (; at > 0 && order(tuple, heap[(at - 1) >> 1]) < 0; at = (at - 1) >> 1) heap[at] = heap[(at - 1) >> 1];
  heap[at] = tuple;
}

function dropLeast(heap: Tuple[], order: Order): void {
  const last = heap.pop();
  if (last === undefined || heap.length === 0) return;
  let at = 0;
  for (let child = 1; child < heap.length; child = 2 * at + 1) {
    if (child + 1 < heap.length && order(heap[child], heap[child + 1]) > 0) child++;
    if (order(last, heap[child]) <= 0) break;
    heap[at] = heap[child];
    at = child;
  }
  heap[at] = last;
}

export function top({ options }: Call, bagType: Type): Implementation {
  const sign = options[0]?.toUpperCase() === 'ASC' ? -1 : 1;
  const orderBy = byLast((column: number): Order => {
    const compare = comparator(bagType.kind === 'bag' ? fieldType(bagType.tuple, column) : BYTEARRAY);
    return (a, b) => {
      if (column >= 0 && column < a.length && column < b.length) return sign * compare(a[column], b[column]);
      const width = Math.min(a.length, b.length);
      throw new PigError('no-such-column', `TOP was given column ${column}, but a tuple has only ${width} fields`, {
        hint: 'columns count from 0',
      });
    };
  });
  return (count: number, column: number, bag: Bag): Bag => {
    const order = orderBy(column);
    const heap: Tuple[] = [];
    for (const tuple of bag) {
      add(heap, tuple, order);
      if (heap.length > count) dropLeast(heap, order);
    }
    return Bag.of(heap);
  };
}
