import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Random } from '../data/random.ts';
import { type Column, type Item, scriptOf } from './item.ts';
import { runInLibrary } from './timers.ts';

/** Seeded input files in a temporary folder. Items with the same columns share one. */
export class Inputs {
  readonly folder = mkdtempSync(join(tmpdir(), 'trotter-sweep-'));
  private readonly columnIds = new Map<Column, number>();
  private readonly files = new Map<string, string>();

  async fileFor(item: Item, rows: number): Promise<string> {
    const key = `${this.keyOf(item)} ${rows} ${item.convert}`;
    const known = this.files.get(key);
    if (known) return known;
    const plain: Item = { name: item.name, columns: item.columns };
    const source = item.convert && (await this.fileFor(plain, rows));
    const file = join(this.folder, `input-${this.files.size}`);
    if (source) await runInLibrary(scriptOf({ ...plain, store: item.convert }, source, file));
    else writeFileSync(file, linesOf(Object.values(item.columns), rows));
    this.files.set(key, file);
    return file;
  }

  /** The same for items that have the same columns. */
  keyOf({ columns }: Item): string {
    for (const column of Object.values(columns))
      this.columnIds.set(column, this.columnIds.get(column) ?? this.columnIds.size);
    return Object.values(columns)
      .map((column) => this.columnIds.get(column))
      .join();
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }
}

function linesOf(columns: readonly Column[], rows: number): string {
  const random = new Random('sweep');
  let text = '';
  for (let row = 0; row < rows; row++) text += `${columns.map(({ make }) => make(random, row, rows)).join('\t')}\n`;
  return text;
}
