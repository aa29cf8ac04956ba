import { PigError } from '../diagnostics/diagnostic.ts';
import { textAt } from '../runtime/scratch.ts';
import { javaMapOrder } from '../values/map-order.ts';
import { showFields } from '../values/show.ts';
import type { Call } from '../values/signature.ts';
import {
  BOOLEAN,
  BYTEARRAY,
  bagOf,
  CHARARRAY,
  type Field,
  OPEN_TUPLE,
  type Type,
  tupleTypeOf,
  unnamedTuple,
} from '../values/types.ts';
import type { Tuple } from '../values/value.ts';
import { Bag, type PigMap, type Value } from '../values/value.ts';
import type { FunctionTable, Implementation } from './definition.ts';
import { ON_SLICES, scalar, TAKES_NULLS } from './overloads.ts';
import { matcherFor, wildcardTest } from './regex/index.ts';

function matches({ args }: Call): Implementation {
  const { literal } = args[1];
  if (typeof literal !== 'string') {
    return (start: number, end: number, pattern: number, patternEnd: number): boolean =>
      matcherFor(textAt(pattern, patternEnd), 'field')(textAt(start, end));
  }
  const test = matcherFor(literal);
  return wildcardTest(literal) ?? ((start: number, end: number): boolean => test(textAt(start, end)));
}

const entriesOf = (map: PigMap): Bag => Bag.of(javaMapOrder(map));

function rowsOf(value: Value): Bag {
  if (value instanceof Bag) return value;
  return value instanceof Map ? entriesOf(value) : Bag.of([Array.isArray(value) ? value : [value]]);
}

function failAssertion(holds: boolean | null, message: string | null, fields: string): never {
  const outcome = holds === null ? 'a row makes this assertion null' : 'a row breaks this assertion';
  throw new PigError('assertion-failed', message ? `${outcome}: ${message}` : outcome, {
    hint: fields ? `it has ${fields}` : undefined,
  });
}

/** What the language's own operators call. No script can spell these names. */
export const operators = (): FunctionTable => ({
  $matches: scalar('MATCHES', {
    takes: { text: CHARARRAY, pattern: CHARARRAY },
    returns: BOOLEAN,
    convention: ON_SLICES,
    create: (_, call) => matches(call),
  }),
  $entries: scalar('FLATTEN of a map', {
    takes: { map: 'map' },
    returns: {
      shown: 'bag',
      field: (_: Call, [map]: readonly Type[]): Field => ({
        type: bagOf(unnamedTuple([CHARARRAY, map.kind === 'map' ? map.value : BYTEARRAY])),
      }),
    },
    run: entriesOf,
  }),
  $flatten: scalar('FLATTEN of an untyped value', { takes: { value: 'any' }, returns: bagOf(OPEN_TUPLE), run: rowsOf }),
  $assert: scalar('The failure of an ASSERT', {
    takes: { condition: BOOLEAN, message: CHARARRAY, fields: 'tuple' },
    returns: BOOLEAN,
    convention: TAKES_NULLS,
    volatile: true,
    create: (_, call) => (holds: boolean | null, message: string | null, fields: Tuple | null) =>
      failAssertion(holds, message, showFields(fields ?? [], tupleTypeOf(call.args[2].type))),
  }),
});
