import { PigError } from '../../diagnostics/diagnostic.ts';
import { parseSchema } from '../../values/schema-parser.ts';
import { type Schema, TEXT_BYTES, tupleOf } from '../../values/types.ts';
import { canSplit } from '../byte-source.ts';
import type { FormatDefinition, LoadStatement } from '../definition.ts';
import { readSchemaFile } from '../schema-file.ts';
import { RecordColumns } from './record-columns.ts';

function storedSchema(statement: LoadStatement): Schema {
  const schema = readSchemaFile(statement);
  if (schema !== undefined) return schema;
  throw new PigError(
    'schema-needed',
    `JsonLoader needs a schema, and '${statement.location}' has no .pig_schema file`,
    {
      hint: "give one, as in JsonLoader('id:int, name:chararray'), or put EXEC after the STORE that writes this input",
    },
  );
}

export const jsonLoader: FormatDefinition = {
  loader(options) {
    if (options.length > 1) throw new PigError('bad-argument', 'JsonLoader takes one argument at most: a schema');
    const given = options.length > 0 ? parseSchema(options[0]) : undefined;
    return {
      kind: 'records',
      signature(statement) {
        const schema = (given ?? storedSchema(statement)).map(({ name, type }) => ({
          name,
          type: type.kind === 'bytearray' ? TEXT_BYTES : type,
        }));
        return { schema, record: tupleOf(schema) };
      },
      splits: canSplit,
      columns(reading) {
        const records = new RecordColumns(reading);
        return (split) => records.batches(split);
      },
    };
  },
};
