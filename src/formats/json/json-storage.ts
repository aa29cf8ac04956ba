import { PigError } from '../../diagnostics/diagnostic.ts';
import { KB, u8 } from '../../runtime/heap.ts';
import { Region } from '../../runtime/region.ts';
import type { FormatDefinition } from '../definition.ts';
import { createOutput } from '../output-file.ts';
import { writeSchemaFile } from '../schema-file.ts';
import { JsonWriter } from './json-writer.ts';

export const jsonStorage: FormatDefinition = {
  storer(options) {
    if (options.length > 0) throw new PigError('bad-argument', 'JsonStorage takes no arguments');
    return {
      kind: 'tuples',
      followsSchema: true,
      check(schema) {
        if (schema !== undefined) return;
        throw new PigError('schema-needed', 'JsonStorage needs a schema, to name its keys', {
          hint: 'name the fields with AS',
        });
      },
      open(part, files) {
        const file = createOutput(part, files);
        const output = Region.feeding(256 * KB, (start, end) => file.write(u8, start, end - start));
        const writer = new JsonWriter(output);
        const writeRow = writer.tupleWriter(part.tuple, 'its rows');
        return {
          write(tuple) {
            writeRow(tuple);
            writer.raw('\n');
          },
          close() {
            output.flush();
            output.free();
            file.close();
            return file.bytes;
          },
        };
      },
      finish: (storing, files) => writeSchemaFile(storing, files),
    };
  },
};
