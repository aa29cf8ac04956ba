import { PigError } from '../../../diagnostics/diagnostic.ts';
import { parseSchema } from '../../../values/schema-parser.ts';
import type { LoaderSignature } from '../../../values/signature.ts';
import type { Field, Schema, TupleType, Type } from '../../../values/types.ts';
import { bagOf, DATETIME, mapOf, OPEN_TUPLE, tupleOf, unnamedTuple } from '../../../values/types.ts';
import type { Loader, LoadStatement } from '../../definition.ts';
import { columnReader, openTuples } from './batches.ts';
import { ParquetFile } from './file.ts';
import { millisOf } from './scalars.ts';
import { schemaOf } from './schema.ts';

/** The fields of all the files, by name. A date or a timestamp is a datetime where AS asks for one. */
function mergedSchema({ inputs, files, declared }: LoadStatement): Schema | undefined {
  const all = inputs();
  const filled = all.filter(({ size }) => size > 0);
  const fields = new Map<string | number, Field>();
  for (const input of filled.length > 0 ? filled : all) {
    const file = new ParquetFile(input, files);
    schemaOf(file).forEach((field, index) => {
      const key = field.name ?? index;
      if (fields.has(key)) return;
      const isTime = declared?.[fields.size]?.type.kind === 'datetime' && millisOf(file.root.children[index].element);
      fields.set(key, isTime ? { ...field, type: DATETIME } : field);
    });
  }
  return all.length > 0 ? [...fields.values()] : undefined;
}

/** AS goes by position, at every depth. */
const withoutNames = (schema: Schema): TupleType => unnamedTuple(schema.map(({ type }) => nameless(type)));

function nameless(type: Type): Type {
  if (type.kind === 'map') return mapOf(nameless(type.value));
  if (type.kind === 'bag') return type.tuple.fields ? bagOf(withoutNames(type.tuple.fields)) : type;
  return type.kind === 'tuple' && type.fields ? withoutNames(type.fields) : type;
}

/** The arguments are the requested schema, and `'true'` to match it to the columns by position. */
export function parquetLoader(options: readonly string[]): Loader {
  if (options.length > 2) {
    throw new PigError('bad-format-options', 'ParquetLoader takes at most two arguments', {
      hint: "write ParquetLoader('name: chararray, age: int'), and add 'true' to match columns by position",
    });
  }
  const requested = options[0]?.trim() ? parseSchema(options[0]) : undefined;
  const byPosition = options[1]?.toLowerCase() === 'true';
  return {
    kind: 'records',
    hasHeader: true,
    splits: () => true,
    signature(statement): LoaderSignature {
      const schema = requested ?? mergedSchema(statement);
      if (schema) return { schema, record: tupleOf(schema) };
      return { record: statement.declared ? withoutNames(statement.declared) : OPEN_TUPLE };
    },
    columns: ({ files, record, need }) => columnReader(files, record.fields ?? [], need, byPosition),
    tuples: (reading) => (split) => openTuples(split, reading.files),
  };
}
