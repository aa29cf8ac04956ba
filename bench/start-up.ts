import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TROTTER } from './engines/pig-latin.ts';
import { type Measurement, measure, median } from './measure.ts';
import { cached } from './places.ts';

const SCRIPT = `
rows = LOAD 'ten.tsv' AS (name:chararray, amount:int);
positive = FILTER rows BY amount > 0;
by_name = GROUP positive BY name;
totals = FOREACH by_name GENERATE group, SUM(positive.amount);
DUMP totals;
`;

export interface StartUp {
  readonly script: Measurement;
  readonly node: Measurement;
}

/** Times a script over ten rows, in turns with a Node that does nothing. */
export function measureStartUp(): StartUp {
  const folder = cached('work', 'ten-rows');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'script.pig'), SCRIPT);
  writeFileSync(join(folder, 'ten.tsv'), Array.from({ length: 10 }, (_, row) => `name${row % 3}\t${row}\n`).join(''));
  const rounds = Array.from({ length: 15 }, () => ({
    script: measure({ argv: [...TROTTER, 'script.pig'] }, folder),
    node: measure({ argv: [process.execPath, '-e', '0'] }, folder),
  }));
  return { script: median(rounds.map(({ script }) => script)), node: median(rounds.map(({ node }) => node)) };
}
