import { caster } from '../../../values/cast.ts';
import type { Conversion } from '../../../values/containers.ts';
import type { FoldShape } from '../../../values/signature.ts';
import { bagOf, fieldType, type Type, unnamedTuple } from '../../../values/types.ts';
import type { Bag, Value } from '../../../values/value.ts';
import { aggregates } from '../../builtin/aggregates.ts';
import type { AggregateImplementation, TaskContext } from '../../definition.ts';
import { boxedMerge } from '../../folds.ts';
import { BagCursor } from '../derived-bag.ts';
import { type Merge, slidingFold } from './sliding.ts';
import { converter, type Frame, frameEnd, frameStart, type WindowBinder } from './window.ts';

const SUMMED = ['int', 'long', 'float', 'double', 'bigdecimal', 'bytearray'] as const;
const ORDERED = [...SUMMED, 'chararray'] as const;

/** The state that a tuple's first field starts. */
function starter({ from, state, of }: FoldShape, field: Type, context: TaskContext): Conversion {
  if (from === 'first') return converter(field, state, context);
  const cast = caster(field, of ?? field);
  return (value) => (value === null || cast(value) === null ? null : 1);
}

function slide(bag: Bag, frame: Frame, startState: Conversion, merge: Merge): (row: number) => Value {
  const cursor = new BagCursor(bag);
  const window = slidingFold(frame, bag.size, merge);
  let added = 0;
  let dropped = 0;
  return (row) => {
    const end = frameEnd(frame, row, bag.size);
    for (; added < end; added++) window.add(startState(cursor.at(added)[0] ?? null));
    for (const start = frameStart(frame, row, end); dropped < start; dropped++) window.dropOldest();
    return window.total();
  };
}

/** Runs the folds of a built-in aggregate over each row's window. */
function windowed(name: string, item: Type): WindowBinder {
  return (tuple) => {
    const binding = aggregates()[name].bind({ name, options: [], args: [{ type: bagOf(unnamedTuple([item])) }] });
    if (binding?.convention.kind !== 'aggregate') throw new Error(`${name} has no folds for ${item.kind}`);
    const shapes = binding.convention.folds;
    return {
      gives: binding.returns.type,
      takes: [],
      create(result, context) {
        const implementation = binding.create(context) as AggregateImplementation;
        const finish = implementation.finish as (...states: Value[]) => Value;
        const convert = converter(binding.returns.type, result, context);
        const starters = shapes.map((shape) => starter(shape, fieldType(tuple, 0), context));
        const merges = implementation.folds.map(({ merge }, index) => boxedMerge(shapes[index], merge));
        return (bag, frame) => {
          const states = merges.map((merge, index) => slide(bag, frame, starters[index], merge));
          const [only] = states;
          if (states.length === 1) return (row) => convert(finish(only(row)));
          return (row) => convert(finish(...states.map((state) => state(row))));
        };
      },
    };
  };
}

export function aggregateWindows(): [string, WindowBinder][] {
  const family = (name: string, kinds: readonly (typeof ORDERED)[number][]): [string, WindowBinder][] =>
    kinds.map((kind) => [`${name.toLowerCase()}(${kind})`, windowed(name, { kind })]);
  return [
    ['count', windowed('COUNT', { kind: 'bytearray' })],
    ...family('SUM', SUMMED),
    ...family('AVG', SUMMED),
    ...family('MIN', ORDERED),
    ...family('MAX', ORDERED),
  ];
}
