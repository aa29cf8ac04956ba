import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { PigError } from '../diagnostics/diagnostic.ts';
import { pause } from '../driver/workspace.ts';
import { BlockWriter, blockEnd, readBlock } from '../formats/rows/blocks.ts';
import { attempt } from '../fs/errors.ts';
import { localFileSystem } from '../fs/local.ts';
import { listInputFiles } from '../fs/locations.ts';
import { MB } from '../runtime/heap.ts';
import { type FromJavaScript, Mismatch } from '../udf/javascript/values.ts';
import type { Tuple } from '../values/value.ts';
import { checkArgument } from './arguments.ts';
import { CallbackError } from './recorder.ts';
import type { Rows } from './types.ts';

// No file stays open across an `await`: a job on this thread closes them all, and a reader may never come back.

/** A task finds its first block by walking from the start of a file, so files are kept short. */
const FILE_SIZE = 4 * MB;
/** Timers and signals get a turn after this many rows. */
const ROWS_BETWEEN_PAUSES = 1 << 14;

export interface RowsToWrite {
  readonly alias: string;
  readonly rows: Rows;
  readonly convert: FromJavaScript;
}

/** Writes a program's rows as files that load in the same order. */
export async function writeRows(
  { alias, rows, convert }: RowsToWrite,
  folder: string,
  signal: AbortSignal,
): Promise<void> {
  const isIterable =
    typeof rows === 'object' && rows !== null && (Symbol.iterator in rows || Symbol.asyncIterator in rows);
  checkArgument(isIterable, `an array or an iterable for the rows of ${alias}`, rows);
  let bytes = 0;
  let count = 0;
  const blocks = new BlockWriter((block) => {
    const path = join(folder, String(Math.floor(bytes / FILE_SIZE)).padStart(9, '0'));
    attempt('write', path, () => appendFileSync(path, block));
    bytes += block.length;
  });
  const add = (row: unknown): void => {
    count++;
    const tuple = convert(row);
    if (tuple === null) throw new Mismatch('an array or an object', row);
    blocks.write(tuple as Tuple);
  };
  try {
    if (Symbol.asyncIterator in rows) {
      for await (const row of rows) {
        signal.throwIfAborted();
        add(row);
        if (count % ROWS_BETWEEN_PAUSES === 0) await pause(signal);
      }
    } else {
      for (const row of rows) {
        add(row);
        if (count % ROWS_BETWEEN_PAUSES === 0) await pause(signal);
      }
    }
  } catch (error) {
    if (error instanceof Mismatch) throw new PigError('bad-value', error.describe(`row ${count} of ${alias}`));
    throw error instanceof PigError ? error : new CallbackError(`the source of the rows of ${alias}`, error);
  }
  signal.throwIfAborted();
  blocks.flush();
}

/** The rows that a job stored, in order, a block at a time. */
export function* readRows(folder: string): Generator<Tuple[]> {
  const parts = listInputFiles('.', folder).sort((a, b) => a.path.length - b.path.length);
  for (const { path, size } of parts) {
    for (let end = 0; end < size; ) {
      const file = localFileSystem.open(path);
      const start = end;
      let rows: Tuple[];
      try {
        end = blockEnd(file, start);
        rows = readBlock(file, start, end);
      } finally {
        file.close();
      }
      yield rows;
    }
  }
}
