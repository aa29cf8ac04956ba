import { scratch, sliceOfText } from '../runtime/scratch.ts';
import type { Call, FoldShape } from '../values/signature.ts';
import { bagOf, LONG, OPEN_TUPLE, type Type } from '../values/types.ts';
import type { Tuple, Value } from '../values/value.ts';
import type { AggregateImplementation, Binding, FunctionDefinition } from './definition.ts';

export type Fold = FoldShape & { start?(tuple: Tuple): Value; merge(...states: never[]): Value };

export interface Aggregation {
  readonly returns: Type;
  readonly folds: readonly Fold[];
  readonly finish: AggregateImplementation['finish'];
}

export function counting(from: 'one' | 'present'): Fold {
  return { state: LONG, from, merge: (earlier: number, later: number): number => earlier + later };
}

/** A fold's merge, for boxed states that may be null. */
export function boxedMerge({ chooses }: FoldShape, merge: Fold['merge']): (earlier: Value, later: Value) => Value {
  const apply = merge as (...states: Value[]) => Value;
  return (earlier, later) => {
    if (earlier === null || later === null) return earlier ?? later;
    if (!chooses) return apply(earlier, later);
    const start = sliceOfText(earlier as string);
    const middle = sliceOfText(later as string);
    scratch.top = start;
    return apply(start, middle, middle, scratch.end) ? later : earlier;
  };
}

/** A function of one bag. `choose` is given the bag's type, and gives undefined if it does not fit. */
export function aggregate(
  summary: string,
  forms: readonly string[],
  choose: (bag: Extract<Type, { kind: 'bag' }>, call: Call) => Aggregation | undefined,
): FunctionDefinition {
  return {
    summary,
    forms,
    bind(call: Call): Binding | undefined {
      const type = call.args.length === 1 ? call.args[0].type : undefined;
      const bag = type?.kind === 'bytearray' ? bagOf(OPEN_TUPLE) : type;
      const chosen = bag?.kind === 'bag' ? choose(bag, call) : undefined;
      if (bag === undefined || chosen === undefined) return undefined;
      const folds = chosen.folds.map(({ state, from, of, chooses }) => ({ state, from, of, chooses }));
      return {
        takes: [bag],
        returns: { type: chosen.returns },
        convention: { kind: 'aggregate', folds },
        create: () => chosen,
      };
    },
  };
}
