import { join } from 'node:path';
import { PigError } from '../../diagnostics/diagnostic.ts';
import type { FileSystem } from '../../fs/file-system.ts';
import { namesIn } from '../../fs/operations.ts';
import { fieldType } from '../../values/types.ts';
import type { Part, TupleWriter } from '../definition.ts';
import { cellOf, type Row } from './cells.ts';

// A spool file is a run of batches, each a length and then its rows as JSON. One batch fits in one statement.
const HEADER_BYTES = 4;
const BATCH_ROWS = 500;
/** SQLite binds at most 32,766 values, and the servers 65,535. */
const BATCH_VALUES = 30_000;
/** Well below the smallest usual `max_allowed_packet`. */
const BATCH_CHARACTERS = 256 * 1024;

export function checkWidth(fields: number, placeholders: number): void {
  if (fields === placeholders) return;
  throw new PigError('cannot-store', `a row has ${fields} field(s), but the SQL has ${placeholders} placeholder(s)`, {
    hint: "DBStorage binds each field to one '?', in order",
  });
}

export function spoolWriter(part: Part, files: FileSystem, width: number): TupleWriter {
  const file = files.create(join(part.folder, String(part.number)), 'replace');
  const types = Array.from({ length: width }, (_, index) => fieldType(part.tuple, index));
  const maxRows = Math.min(BATCH_ROWS, BATCH_VALUES / width);
  const rows: Row[] = [];
  let characters = 0;
  let written = 0;
  const flush = (): void => {
    const bytes = Buffer.from(' '.repeat(HEADER_BYTES) + JSON.stringify(rows.splice(0)));
    bytes.writeUInt32LE(bytes.length - HEADER_BYTES);
    file.write(bytes, 0, bytes.length);
    written += bytes.length;
    characters = 0;
  };
  return {
    write: (tuple) => {
      checkWidth(tuple.length, width);
      const row = types.map((type, index) => cellOf(tuple[index] ?? null, type));
      for (const cell of row) {
        if (typeof cell === 'string') characters += cell.length;
        else if (typeof cell === 'object' && cell !== null) characters += cell[1].length;
      }
      if (rows.push(row) >= maxRows || characters >= BATCH_CHARACTERS) flush();
    },
    close: () => {
      if (rows.length > 0) flush();
      file.close();
      return written;
    },
  };
}

/** The rows that the tasks wrote, in order. */
export function* spooledBatches(folder: string, files: FileSystem): Generator<readonly Row[]> {
  const header = Buffer.alloc(HEADER_BYTES);
  for (const name of namesIn(folder).sort((a, b) => Number(a) - Number(b))) {
    const path = join(folder, name);
    const file = files.open(path);
    try {
      for (let at = 0; file.read(header, 0, HEADER_BYTES, at) > 0; ) {
        const body = Buffer.allocUnsafe(header.readUInt32LE());
        if (file.read(body, 0, body.length, at + HEADER_BYTES) < body.length) {
          throw new PigError('file-error', `the temporary file '${path}' is cut short`);
        }
        at += HEADER_BYTES + body.length;
        yield JSON.parse(body.toString());
      }
    } finally {
      file.close();
    }
  }
}
