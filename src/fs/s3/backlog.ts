import { closeSync, mkdtempSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** For all the open files together. MultiStorage may have thousands, each short of a whole part. */
const MOST_IN_MEMORY = 64 << 20;

type Piece = Buffer | { readonly position: number; readonly length: number };

let inMemory = 0;
let overflow: { readonly descriptor: number; size: number; waiting: number } | undefined;

function namelessFile(): number {
  const folder = mkdtempSync(join(tmpdir(), 'trotter-s3-'));
  try {
    return openSync(join(folder, 'backlog'), 'a+');
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function keep(bytes: Buffer): Piece {
  const { length } = bytes;
  if (inMemory + length <= MOST_IN_MEMORY) {
    inMemory += length;
    return bytes;
  }
  overflow ??= { descriptor: namelessFile(), size: 0, waiting: 0 };
  writeFileSync(overflow.descriptor, bytes);
  overflow.size += length;
  overflow.waiting += length;
  return { position: overflow.size - length, length };
}

function release(piece: Piece): Buffer {
  if ('copy' in piece) {
    inMemory -= piece.length;
    return piece;
  }
  const file = overflow as NonNullable<typeof overflow>;
  const bytes = Buffer.allocUnsafe(piece.length);
  readSync(file.descriptor, bytes, 0, piece.length, piece.position);
  file.waiting -= piece.length;
  if (file.waiting === 0) {
    closeSync(file.descriptor);
    overflow = undefined;
  }
  return bytes;
}

/** Bytes that wait until they fill a part, in memory or else in a temporary file. */
export class Backlog {
  length = 0;
  private readonly pieces: Piece[] = [];

  /** The bytes must not change afterwards. */
  add(bytes: Buffer): void {
    this.pieces.push(keep(bytes));
    this.length += bytes.length;
  }

  take(): Buffer {
    this.length = 0;
    return Buffer.concat(this.pieces.splice(0).map(release));
  }
}
