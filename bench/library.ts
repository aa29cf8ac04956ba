// The library's two timings. Build first, then run: node --import tsx bench/library.ts
import assert from 'node:assert/strict';
import { builtFile, load } from '../src/built.ts';

const { Pig } = load<typeof import('../src/index.ts')>(builtFile('index.cjs'));

const SCHEMA = 'id: int, name: chararray, price: double';
const SMALL_SCRIPT = `
  dear = FILTER items BY price > 10;
  groups = GROUP dear BY name;
  totals = FOREACH groups GENERATE group, SUM(dear.price);
`;
const MILLION = 1_000_000;

function* items(count: number): Generator<object> {
  for (let id = 0; id < count; id++) yield { id, name: `item ${id % 10}`, price: id / 4 };
}

async function smallScript(): Promise<void> {
  const pig = new Pig();
  await pig.supply('items', SCHEMA, items(100));
  await pig.run(SMALL_SCRIPT);
  assert.equal((await pig.collect('totals')).length, 10);
  await pig.close();
}

async function millionRows(): Promise<void> {
  const pig = new Pig();
  await pig.supply('items', SCHEMA, items(MILLION));
  await pig.run('doubled = FOREACH items GENERATE id, name, price * 2 AS price;');
  let total = 0;
  for await (const { price } of pig.rows<{ price: number }>('doubled')) total += price;
  assert.equal(total, (MILLION * (MILLION - 1)) / 4);
  await pig.close();
}

/** Prints means. CPU time counts every thread, and suffers less than wall time from a busy machine. */
async function measure(name: string, warmUps: number, runs: number, work: () => Promise<void>): Promise<void> {
  for (let run = 0; run < warmUps; run++) await work();
  const [cpuBefore, wallBefore] = [process.cpuUsage(), performance.now()];
  for (let run = 0; run < runs; run++) await work();
  const { user, system } = process.cpuUsage(cpuBefore);
  const [cpu, wall] = [(user + system) / 1000, performance.now() - wallBefore].map((total) =>
    (total / runs).toFixed(1),
  );
  console.log(`${name}: ${cpu} ms of CPU, ${wall} ms of wall time`);
}

await measure('a warm run of a small script', 20, 100, smallScript);
await measure('a million rows in and out', 0, 1, millionRows);
