import { PigError } from '../../diagnostics/diagnostic.ts';
import { typeOfDynamic } from '../../values/dynamic.ts';
import type { LoaderSignature } from '../../values/signature.ts';
import { BYTEARRAY, bagOf, OPEN_TUPLE, type TupleType, type Type, unnamedTuple } from '../../values/types.ts';
import { Bag, type Dynamic, type Tuple } from '../../values/value.ts';
import type { FormatDefinition, LoadStatement } from '../definition.ts';
import { BIN_FORMAT, binColumns, binTuples, takeRecord } from './bin-reader.ts';
import { openBinWriter } from './bin-writer.ts';
import { peek } from './file-window.ts';

/** The type that some values share, which is bytearray if they differ or are all null. */
function commonType(values: readonly Dynamic[]): Type {
  const present = values.filter((value) => value !== null);
  const type = typeOfDynamic(present[0] ?? null);
  if (type.kind === 'bytearray' || present.some((value) => typeOfDynamic(value) !== type)) return BYTEARRAY;
  if (type.kind === 'tuple') return commonTuple(present as Tuple[]);
  if (type.kind !== 'bag') return type;
  const tuple = commonTuple(present.flatMap((bag) => (bag instanceof Bag ? [...bag] : [])));
  return { ...bagOf(tuple), bare: tuple.fields === undefined };
}

function commonTuple(tuples: readonly Tuple[]): TupleType {
  if (!tuples[0]?.length || tuples.some(({ length }) => length !== tuples[0].length)) return OPEN_TUPLE;
  return unnamedTuple(tuples[0].map((_, index) => commonType(tuples.map((tuple) => tuple[index]))));
}

const isContainer = ({ kind }: Type): boolean => kind === 'tuple' || kind === 'bag' || kind === 'map';

/** As in Pig, the first record gives the schema. */
function signature({ declared, inputs, files }: LoadStatement): LoaderSignature {
  const first = peek(inputs(), files, BIN_FORMAT, takeRecord) ?? [];
  if (declared === undefined && first.length === 0) return { record: OPEN_TUPLE };
  const fields = (declared ?? first).map((_, index) => {
    const value = first[index] ?? null;
    const seen = typeOfDynamic(value);
    const wanted = declared?.[index].type ?? BYTEARRAY;
    const isDeclared = wanted.kind !== 'bytearray';
    if (isDeclared && !isContainer(wanted) && (value === null || wanted.kind === seen.kind))
      return { read: wanted, own: wanted };
    if (isContainer(seen)) return { read: BYTEARRAY, own: isDeclared ? BYTEARRAY : commonType([value]) };
    if (seen.kind === 'bytearray') return { read: seen, own: BYTEARRAY };
    return isDeclared ? { read: BYTEARRAY, own: BYTEARRAY } : { read: seen, own: seen };
  });
  return { record: unnamedTuple(fields.map(({ read }) => read)), schema: fields.map(({ own }) => ({ type: own })) };
}

export const binStorage: FormatDefinition = {
  loader([converter]) {
    if (converter !== undefined && !/^(org\.apache\.pig\.builtin\.)?Utf8StorageConverter$/.test(converter))
      throw new PigError('not-supported', `BinStorage cannot cast bytes with '${converter}'`, {
        hint: "the one converter is 'Utf8StorageConverter', which is also the default",
      });
    return { kind: 'records', signature, splits: () => true, columns: binColumns, tuples: binTuples };
  },
  storer: () => ({ kind: 'tuples', open: openBinWriter }),
};
