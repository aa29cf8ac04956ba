import { PigError } from '../../diagnostics/diagnostic.ts';
import type { FileSystem, InputFile } from '../../fs/file-system.ts';
import { fileSystem } from '../../fs/files.ts';
import { listInputFiles } from '../../fs/locations.ts';
import { readText } from '../../fs/operations.ts';
import { resolvePath } from '../../fs/paths.ts';
import type { LoaderSignature } from '../../values/signature.ts';
import type { Schema, TupleType } from '../../values/types.ts';
import type { FormatDefinition, LoadStatement } from '../definition.ts';
import { type AvroOptions, builtinOptions, piggybankOptions } from './avro-options.ts';
import { AVRO_FORMAT, avroColumns, takeAvroHeader } from './avro-reader.ts';
import { parseAvroSchema } from './avro-schema.ts';
import { avroSchemaFor, rowTypeOf } from './avro-types.ts';
import { openAvroWriter } from './avro-writer.ts';
import { Damage } from './cursor.ts';
import { peek } from './file-window.ts';

/** The record's type takes the Avro schema to the tasks, which resolve each file's own schema against it. */
type AvroRow = TupleType & { readonly avroSchema: string };

function schemaOfFiles(inputs: readonly InputFile[], files: FileSystem): string | undefined {
  return peek(inputs, files, AVRO_FORMAT, () => {
    const { schema } = takeAvroHeader();
    parseAvroSchema(schema);
    return schema;
  });
}

/** The first file's record, with the fields that only later files have. Any field may then be missing. */
function mergedSchema(inputs: readonly InputFile[], files: FileSystem): string | undefined {
  const texts = new Set(inputs.flatMap((input) => schemaOfFiles([input], files) ?? []));
  const records: { fields?: { name: string }[] }[] = [...texts].map((text) => JSON.parse(text));
  if (records[0]?.fields === undefined) return [...texts][0];
  const fields = new Map<string, object>();
  for (const field of records.flatMap((record) => record.fields ?? []))
    if (!fields.has(field.name)) fields.set(field.name, { default: null, ...field });
  return JSON.stringify({ ...records[0], fields: [...fields.values()] });
}

function givenSchema({ schema, schemaFile, exampleFile }: AvroOptions, base: string): string | undefined {
  if (exampleFile !== undefined) {
    const copied = schemaOfFiles(listInputFiles(exampleFile, base), fileSystem);
    if (copied === undefined) throw new PigError('avro-schema', `there is no Avro data in ${exampleFile}`);
    return copied;
  }
  const text = schemaFile === undefined ? schema : readText(resolvePath(schemaFile, base)).trim();
  try {
    if (text !== undefined) parseAvroSchema(text);
    return text;
  } catch (error) {
    if (!(error instanceof Damage)) throw error;
    throw new PigError('avro-schema', `AvroStorage cannot use ${schemaFile ?? 'its argument'}: ${error.reason}`);
  }
}

function signature(options: AvroOptions, { location, base, declared, inputs, files }: LoadStatement): LoaderSignature {
  const avroSchema =
    givenSchema(options, base) ??
    (options.mergesSchemas ? mergedSchema : schemaOfFiles)(inputs(), files) ??
    (declared && avroSchemaFor(declared, options));
  if (avroSchema === undefined)
    throw new PigError('avro-schema', `there is no Avro file in ${location} to take a schema from`, {
      hint: 'check the path; if this script stores it, put `exec;` between the STORE and the LOAD',
    });
  const record: AvroRow = { ...rowTypeOf(parseAvroSchema(avroSchema), options), avroSchema };
  return { record, schema: record.fields };
}

function avroFormat(readOptions: (args: readonly string[]) => AvroOptions): FormatDefinition {
  return {
    loader(args) {
      const options = readOptions(args);
      return {
        kind: 'records',
        hasHeader: true,
        signature: (statement) => signature(options, statement),
        splits: () => true,
        columns: (reading) => avroColumns(reading, (reading.record as AvroRow).avroSchema),
      };
    },
    storer(args) {
      const options = readOptions(args);
      const schemaFor = (schema: Schema | undefined, base: string): string =>
        givenSchema(options, base) ?? avroSchemaFor(schema, options);
      return {
        kind: 'tuples',
        followsSchema: true,
        check: schemaFor,
        open: (part, files) => openAvroWriter(part, files, schemaFor(part.schema, part.base)),
      };
    },
  };
}

export const avroStorage = avroFormat(builtinOptions);
export const piggybankAvroStorage = avroFormat(piggybankOptions);
