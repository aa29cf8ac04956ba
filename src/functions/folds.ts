import type { Call, FoldShape } from '../values/signature.ts';
import { bagOf, LONG, OPEN_TUPLE, type Type } from '../values/types.ts';
import type { Tuple, Value } from '../values/value.ts';
import type { AggregateImplementation, Binding, FunctionDefinition } from './definition.ts';

export type Fold = FoldShape & { start?(tuple: Tuple): Value; merge(earlier: never, later: never): Value };

export interface Aggregation {
  readonly returns: Type;
  readonly folds: readonly Fold[];
  readonly finish: AggregateImplementation['finish'];
}

export function counting(from: 'one' | 'present'): Fold {
  return { state: LONG, from, merge: (earlier: number, later: number): number => earlier + later };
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
      const folds = chosen.folds.map(({ state, from, of }) => ({ state, from, of }));
      return {
        takes: [bag],
        returns: { type: chosen.returns },
        convention: { kind: 'aggregate', folds },
        create: () => chosen,
      };
    },
  };
}
