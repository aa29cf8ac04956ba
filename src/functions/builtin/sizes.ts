import { PigError } from '../../diagnostics/diagnostic.ts';
import { typeOfDynamic } from '../../values/dynamic.ts';
import { BOOLEAN, CHARARRAY, LONG } from '../../values/types.ts';
import { Bag, type Value } from '../../values/value.ts';
import type { FunctionDefinition, FunctionTable } from '../definition.ts';
import { aggregate, counting } from '../folds.ts';
import { anyOf, ON_SLICES, scalar } from '../overloads.ts';
import { countOf } from './aggregates.ts';
import { textLength } from './text.ts';

function sizeOf(value: Value): number {
  if (value instanceof Bag || value instanceof Map) return value.size;
  return typeof value === 'string' || value instanceof Uint8Array || Array.isArray(value) ? value.length : 1;
}

function isEmpty(value: Value): boolean {
  if (value instanceof Bag || value instanceof Map) return value.size === 0;
  throw new PigError('not-a-collection', `IsEmpty takes a bag or a map, but was given a ${typeOfDynamic(value).kind}`, {
    hint: "test text with `IS NULL` or `== ''`",
  });
}

/** An untyped argument need not be a bag, so it goes to the function's other forms. */
const typedBag = (definition: FunctionDefinition): FunctionDefinition => ({
  ...definition,
  bind: (call) => (call.args[0]?.type.kind === 'bag' ? definition.bind(call) : undefined),
});

export const sizes = (): FunctionTable => ({
  SIZE: anyOf(
    'Counts the characters, bytes, fields, tuples or entries of a value. Any other value has size 1.',
    typedBag(aggregate('', [], () => countOf('one'))),
    scalar(
      '',
      { takes: { text: CHARARRAY }, returns: LONG, convention: ON_SLICES, run: textLength },
      { takes: { value: 'any' }, returns: LONG, run: sizeOf },
    ),
  ),
  IsEmpty: anyOf(
    'Tells whether a bag or a map has nothing in it.',
    typedBag(
      aggregate('', [], () => ({
        returns: BOOLEAN,
        folds: [counting('one')],
        finish: (count: number | null): boolean => count === null,
      })),
    ),
    scalar('', { takes: { collection: 'any' }, returns: BOOLEAN, run: isEmpty }),
  ),
});
