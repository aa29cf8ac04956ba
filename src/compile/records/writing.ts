import type { Code } from '../code.ts';
import { isWide } from '../outline.ts';

export const HEADER = 8;

/** Some bytes to write. Its values are ready, so writing it evaluates nothing. */
export interface Piece {
  /** The most that it takes is `fixed` plus each expression of `varying`. */
  readonly fixed: number;
  readonly varying: readonly string[];
  /** Emits the writing at the address in the variable `at`, and moves that on. */
  write(at: string): void;
}

export function roomFor(pieces: readonly Piece[], extra = 0): string {
  const fixed = pieces.reduce((sum, piece) => sum + piece.fixed, extra);
  return [fixed, ...pieces.flatMap((piece) => piece.varying)].join(' + ');
}

/** Makes room at the end of a region, and gives a variable that holds the address. */
function reserve(code: Code, region: string, room: string): string {
  const size = code.named(room);
  const at = code.let(`${region}.at`, 'at');
  code.line(`if (${at} + ${size} > ${region}.limit) ${at} = ${region}.makeRoom(${size});`);
  return at;
}

export function rawBytes(code: Code, start: string, end: string): Piece {
  return {
    fixed: 0,
    varying: [`(${end} - ${start})`],
    write: (at) => code.line(`${at} = copyBytes(${at}, ${start}, ${end});`),
  };
}

export function writeRecord(code: Code, region: string, key: readonly Piece[], payload: readonly Piece[]): void {
  const at = reserve(code, region, roomFor([...key, ...payload], HEADER));
  const record = code.const(at, 'record');
  code.line(`${at} += ${HEADER};`);
  for (const piece of key) piece.write(at);
  code.line(`view.setInt32(${record} + 4, ${at} - ${record} - ${HEADER}, true);`);
  for (const piece of payload) piece.write(at);
  code.line(`view.setInt32(${record}, ${at} - ${record}, true);`);
  code.line(`${region}.at = ${at};`);
}

/** Writes pieces to scratch, and gives their bounds. */
export function writeToScratch(code: Code, pieces: readonly Piece[]): { start: string; end: string } {
  const end = code.let(`scratchRoom(${roomFor(pieces)})`, 'at');
  const start = code.const(end);
  for (const piece of pieces) piece.write(end);
  code.line(`scratch.top = ${end};`);
  return { start, end };
}

export function appendPieces(code: Code, region: string, pieces: readonly Piece[]): void {
  if (pieces.length === 0) return;
  const at = reserve(code, region, roomFor(pieces));
  for (const piece of pieces) piece.write(at);
  code.line(`${region}.at = ${at};`);
}

/** The pieces of each column. Those of a wide row are gathered in a buffer, a column at a time. */
export function piecesOfColumns<Column>(
  code: Code,
  columns: readonly Column[],
  piecesOf: (column: Column) => Piece[],
): Piece[] {
  if (!isWide(columns)) return columns.flatMap(piecesOf);
  const buffer = code.declare('new Region()', 'buffer');
  code.line(`${buffer}.clear();`);
  for (const column of columns) code.apart(true, () => void appendPieces(code, buffer, piecesOf(column)));
  return [rawBytes(code, code.const(`${buffer}.start`), code.const(`${buffer}.at`))];
}
