import { PigError } from '../../diagnostics/diagnostic.ts';
import { caster } from '../../values/cast.ts';
import { toDynamic, typeOfDynamic } from '../../values/dynamic.ts';
import { printer } from '../../values/print.ts';
import { describeType } from '../../values/schema.ts';
import { BYTEARRAY, bagOf, CHARARRAY, fieldType, INT, mapOf, type Type, unnamedTuple } from '../../values/types.ts';
import { withoutGuarantees } from '../../values/unify.ts';
import { Bag, type PigMap, type Tuple, type Value } from '../../values/value.ts';
import type { FunctionTable, Implementation } from '../definition.ts';
import { type Overload, scalar, TAKES_NULLS } from '../overloads.ts';
import { dynamicArguments } from './arguments.ts';
import { computed } from './results.ts';

/** The forms of a function that takes any number of values, nulls too. */
function ofAnyValues(returns: Overload['returns'], create: (takes: readonly Type[]) => Implementation): Overload[] {
  const forms: Pick<Overload, 'takes' | 'repeats'>[] = [{ takes: {} }, { takes: { value: 'any' }, repeats: true }];
  return forms.map((form) => ({ ...form, returns, convention: TAKES_NULLS, create: (_, __, takes) => create(takes) }));
}

const FACETS_OF_SHAPE = ['kind', 'fields', 'type', 'tuple', 'value'];
const FACETS_WITH_GUARANTEES = [...FACETS_OF_SHAPE, 'caster', 'delimiter'];

/** The type that all the values have, if they agree in everything but names. */
function sharedType(types: readonly Type[]): Type | undefined {
  const agree = (facets: string[]): boolean => new Set(types.map((type) => JSON.stringify(type, facets))).size === 1;
  if (agree(FACETS_WITH_GUARANTEES)) return types[0];
  return agree(FACETS_OF_SHAPE) ? withoutGuarantees(types[0]) : undefined;
}

function bagType(takes: readonly Type[]): Type {
  const item = sharedType(takes) ?? BYTEARRAY;
  return bagOf(item.kind === 'tuple' ? item : unnamedTuple([item]));
}

function toBag(takes: readonly Type[]): Implementation {
  const prepare = sharedType(takes) ? (values: Tuple): Tuple => values : dynamicArguments(takes);
  return (...values: Value[]): Bag => Bag.of(prepare(values).map((value) => (Array.isArray(value) ? value : [value])));
}

/** The types of the keys and values in turn, whether they are the arguments or come from a bag of pairs. */
function entryTypes(takes: readonly Type[]): readonly Type[] {
  const [only] = takes;
  return takes.length === 1 && only.kind === 'bag' ? [fieldType(only.tuple, 0), fieldType(only.tuple, 1)] : takes;
}

const valueType = (takes: readonly Type[]): Type | undefined =>
  sharedType(entryTypes(takes).filter((_, index) => index % 2 === 1));

function keyReader(type: Type): (key: Value) => string {
  const dynamic = toDynamic(type);
  const fromBytes = caster(BYTEARRAY, CHARARRAY);
  return (key) => {
    if (typeof key === 'string' || key === null) return String(key);
    if (key instanceof Uint8Array) return fromBytes(key) as string;
    const given = `the ${describeType(typeOfDynamic(dynamic(key)))} ${printer(type)(key)}`;
    throw new PigError('bad-map-key', `a map's key must be a chararray, but TOMAP was given ${given}`, {
      hint: 'cast the key with (chararray)',
    });
  };
}

function notPairs(count: number): PigError {
  return new PigError('wrong-arguments', `TOMAP takes keys and values in pairs, but was given ${count} values`, {
    hint: 'write TOMAP(key, value, key, value), or give it a bag of (key, value) tuples',
  });
}

function toMap(takes: readonly Type[]): Implementation {
  const types = entryTypes(takes);
  const keepsTypes = valueType(takes) !== undefined;
  const readerAt = (type: Type, index: number): ((value: Value) => Value) =>
    index % 2 === 0 ? keyReader(type) : toDynamic(keepsTypes ? BYTEARRAY : type);
  const readers = types.map(readerAt);
  const untyped = [BYTEARRAY, BYTEARRAY].map(readerAt);
  const put = (map: Map<string, Value>, values: Tuple, at: number): void => {
    const key = (readers[at] ?? untyped[0])(values[at]) as string;
    map.set(key, (readers[at + 1] ?? untyped[1])(values[at + 1]));
  };
  return (...values: Value[]): PigMap | null => {
    const map = new Map<string, Value>();
    if (values.length > 1) {
      if (values.length % 2 === 1) throw notPairs(values.length);
      for (let at = 0; at < values.length; at += 2) put(map, values, at);
      return map;
    }
    if (!(values[0] instanceof Bag)) return null;
    for (const pair of values[0]) {
      if (pair.length !== 2) throw notPairs(pair.length);
      put(map, pair, 0);
    }
    return map;
  };
}

export const builders = (): FunctionTable => ({
  TOTUPLE: scalar(
    'Makes a tuple of its arguments.',
    ...ofAnyValues(
      computed('tuple', ({ args, open }) => ({
        type: open ? { kind: 'tuple' } : { kind: 'tuple', fields: args.map(({ name, type }) => ({ name, type })) },
      })),
      () => Array.of<Value>,
    ),
  ),
  TOBAG: scalar(
    'Makes a bag with a tuple for each argument. An argument that is a tuple goes in as it is.',
    ...ofAnyValues(
      computed('bag', (_, takes) => ({ type: bagType(takes) })),
      toBag,
    ),
  ),
  TOMAP: scalar(
    'Makes a map from keys and values in turn, or from one bag of (key, value) tuples.',
    ...ofAnyValues(
      computed('map', (_, takes) => ({ type: mapOf(valueType(takes) ?? BYTEARRAY) })),
      toMap,
    ),
  ),
  ARITY: scalar(
    'Counts its arguments, so `ARITY(*)` counts the fields of a row.',
    ...ofAnyValues(
      INT,
      () =>
        (...values: Value[]): number =>
          values.length,
    ),
  ),
});
