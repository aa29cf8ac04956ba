import type { FileSystem } from '../../fs/file-system.ts';
import { join } from '../../fs/urls.ts';
import type { Split } from '../../runtime/split.ts';
import { toDynamic } from '../../values/dynamic.ts';
import { parseSchema } from '../../values/schema-parser.ts';
import { tupleOf } from '../../values/types.ts';
import type { Tuple } from '../../values/value.ts';
import type { FormatDefinition, Part, TupleWriter } from '../definition.ts';
import { BlockWriter, blockEnd, readBlock } from './blocks.ts';

export const ROWS_FORMAT = 'trotter.internal.Rows';

/** The rows of the blocks that begin in a split. */
function* rowsOf(split: Split, files: FileSystem): Generator<Tuple> {
  const file = files.open(split.path);
  try {
    for (let start = 0, end = 0; start < split.end; start = end) {
      end = blockEnd(file, start);
      if (start >= split.start) yield* readBlock(file, start, end);
    }
  } finally {
    file.close();
  }
}

/** With no schema, the reader knows no types, so each value must tell its own. */
function open(part: Part, files: FileSystem): TupleWriter {
  const file = files.create(join(part.folder, String(part.number)), 'replace');
  const tagged = part.schema ? undefined : toDynamic(part.tuple);
  let bytes = 0;
  const blocks = new BlockWriter((block) => {
    file.write(block, 0, block.length);
    bytes += block.length;
  });
  return {
    write: (tuple) => blocks.write(tagged ? (tagged(tuple) as Tuple) : tuple),
    close(): number {
      blocks.flush();
      file.close();
      return bytes;
    },
  };
}

/** Carries rows between a program and its jobs, in numbered temporary files. The loader's argument is their schema. */
export const rowsFormat: FormatDefinition = {
  loader: ([text = '']) => ({
    kind: 'records',
    signature: () => {
      const schema = parseSchema(text);
      return { schema, record: tupleOf(schema) };
    },
    splits: () => true,
    tuples: (reading) => (split) => rowsOf(split, reading.files),
  }),
  storer: () => ({ kind: 'tuples', followsSchema: true, open }),
};
