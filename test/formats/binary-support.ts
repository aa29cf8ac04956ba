import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after } from 'node:test';
import type { FormatDefinition } from '../../src/formats/definition.ts';
import { localFileSystem } from '../../src/fs/local.ts';
import { run } from '../engine/support.ts';

export const folder = mkdtempSync(join(tmpdir(), 'trotter-binary-'));
after(() => rmSync(folder, { recursive: true }));

export const fixture = (name: string): Buffer => readFileSync(new URL(`fixtures/${name}`, import.meta.url));

/** The number of records that two tasks read between them, for each place at which the file can be cut. */
export function countsWhenCut(format: FormatDefinition, bytes: Uint8Array): Set<number> {
  const [path, size, files] = [join(folder, 'cut'), bytes.length, localFileSystem];
  writeFileSync(path, bytes);
  const loader = format.loader?.([]);
  assert.ok(loader?.kind === 'records' && loader.columns);
  const { record } = loader.signature({ location: path, base: folder, inputs: () => [{ path, size }], files });
  const read = loader.columns({ files, record, need: new Map([[0, 'all']]), properties: new Map(), report: () => {} });
  const count = (start: number, end: number): number =>
    [...read({ path, size, start, end })].reduce((sum, batch) => sum + batch.count, 0);
  return new Set(Array.from({ length: size - 1 }, (_, cut) => count(0, cut + 1) + count(cut + 1, size)));
}

export async function assertCorrupt(using: string, bytes: Uint8Array): Promise<void> {
  const { status, stderr } = await run(`a = LOAD 'bad.dat' USING ${using}; DUMP a;`, { 'bad.dat': bytes });
  assert.notEqual(status, 0);
  assert.match(stderr, /corrupt-file.*bad\.dat/);
}

export const flipped = (bytes: Uint8Array, at: number): Uint8Array =>
  bytes.map((byte, index) => (index === at ? ~byte : byte));
