// Compares outputs of any size in one pass over each, in constant memory.
import { closeSync, openSync, readdirSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { scramble } from './data/random.ts';

const BUCKETS = 1 << 16;
const TOLERANCE = 1e-9;
const [TAB, NEWLINE, PLUS, MINUS, POINT, ZERO, NINE, LOWER_E, UPPER_E] = Buffer.from('\t\n+-.09eE');

/**
 * A summary of a multiset of rows. A row's exact fields are hashed. Its doubles cannot be, so they are weighted by
 * that hash and added up in the hash's bucket, where they can be compared to a tolerance.
 */
class RowSet {
  private readonly hashes = new Int32Array(BUCKETS);
  private readonly sums = new Float64Array(BUCKETS);
  private readonly magnitudes = new Float64Array(BUCKETS);
  private hash = 0;
  private sum = 0;
  private magnitude = 0;

  addField(column: number, hash: number, double: number): void {
    this.hash = scramble(this.hash + hash + 1) | 0;
    this.sum += double * Math.sqrt(column + 1);
    this.magnitude += Math.abs(double);
  }

  endRow(): void {
    const bucket = this.hash & (BUCKETS - 1);
    const weight = 1 + (this.hash >>> 16) / BUCKETS;
    this.hashes[bucket] += this.hash;
    this.sums[bucket] += this.sum * weight;
    this.magnitudes[bucket] += this.magnitude * weight;
    this.hash = this.sum = this.magnitude = 0;
  }

  equals(other: RowSet): boolean {
    return this.hashes.every(
      (hash, bucket) =>
        hash === other.hashes[bucket] &&
        Math.abs(this.sums[bucket] - other.sums[bucket]) <= TOLERANCE * this.magnitudes[bucket],
    );
  }
}

/** The value of a field with a point or an exponent, which each engine prints in its own way. Otherwise NaN. */
function doubleAt(text: Buffer, start: number, end: number): number {
  let digits = 0;
  let point = -1;
  for (let at = start; at < end; at++) {
    const byte = text[at];
    if (byte >= ZERO && byte <= NINE) digits = digits * 10 + (byte - ZERO);
    else if (byte === POINT && point < 0) point = at;
    else if (at > start && (byte === LOWER_E || byte === UPPER_E)) return Number(text.toString('latin1', start, end));
    else if (at > start || (byte !== MINUS && byte !== PLUS)) return Number.NaN;
  }
  return point < 0 ? Number.NaN : (text[start] === MINUS ? -digits : digits) / 10 ** (end - point - 1);
}

export class Digest {
  rows = 0;
  private readonly contents = new RowSet();
  /** Each row's sort key with its position. Rows that tie may come in any order. */
  private readonly order = new RowSet();
  private readonly sortedBy: readonly number[];

  /** Reads the tab-separated files of a folder, in the order of their names. */
  constructor(folder: string, sortedBy: readonly number[]) {
    this.sortedBy = sortedBy;
    for (const name of readdirSync(folder).sort()) if (!/^[._]/.test(name)) this.addFile(join(folder, name));
  }

  difference(expected: Digest): string | undefined {
    if (this.rows !== expected.rows) return `${this.rows} rows against ${expected.rows}`;
    if (!this.contents.equals(expected.contents)) return 'different values';
    return this.order.equals(expected.order) ? undefined : 'a different order';
  }

  private addFile(file: string): void {
    const descriptor = openSync(file, 'r');
    const text = Buffer.allocUnsafe(1 << 22);
    let position = 0;
    for (let filled = readSync(descriptor, text); filled > 0; filled = readSync(descriptor, text, { position })) {
      const end = text.lastIndexOf(NEWLINE, filled - 1) + 1;
      if (end === 0) throw new Error(`${file} has an unfinished or very long line`);
      this.addLines(text, end);
      position += end;
    }
    closeSync(descriptor);
  }

  private addLines(text: Buffer, end: number): void {
    for (let at = 0, start = 0, column = 0, hash = 1; at < end; at++) {
      const byte = text[at];
      if (byte !== TAB && byte !== NEWLINE) {
        hash = Math.imul(hash ^ byte, 0x01000193);
        continue;
      }
      const double = doubleAt(text, start, at);
      if (Number.isFinite(double)) this.addField(column++, 0, double);
      else this.addField(column++, hash, 0);
      start = at + 1;
      hash = 1;
      if (byte !== NEWLINE) continue;
      this.endRow();
      column = 0;
    }
  }

  private addField(column: number, hash: number, double: number): void {
    this.contents.addField(column, hash, double);
    if (this.sortedBy.includes(column)) this.order.addField(column, hash, double);
  }

  private endRow(): void {
    this.contents.endRow();
    this.order.addField(0, this.rows++, 0);
    this.order.endRow();
  }
}
