// Times every feature for each row, beside the peers. bench/README.md has the options.
import { parseArgs } from 'node:util';
import { type Cost, Costs } from './costs.ts';
import { formatItems } from './formats.ts';
import { functionItems } from './functions.ts';
import { Inputs } from './inputs.ts';
import type { Item } from './item.ts';
import { OPERATOR_ITEMS } from './operators.ts';
import { command, duckdb, library, pig, type Timer } from './timers.ts';

/** How much more a row may cost at ten times the size. Sorting and cache misses stay below it. */
const GROWTH_LIMIT = 2;

interface Result {
  readonly name: string;
  readonly cost: Cost;
  readonly growth: number;
  readonly peers: Map<string, Cost>;
}

const { values: options } = parseArgs({
  options: {
    only: { type: 'string', default: '' },
    rows: { type: 'string', default: '20000' },
    peers: { type: 'string', default: '' },
    through: { type: 'string', default: 'library' },
  },
});

function refuse(message: string): never {
  console.error(message);
  process.exit(2);
}

function choose(option: string, name: string, choices: Readonly<Record<string, () => Timer>>): () => Timer {
  return choices[name] ?? refuse(`--${option} takes ${Object.keys(choices).join(' or ')}, not '${name}'`);
}

const rows = Number(options.rows);
if (!Number.isInteger(rows) || rows < 1) refuse('--rows takes a positive whole number');
const through = choose('through', options.through, { library, command });
const peerNames = options.peers.split(',').filter(Boolean);
const peerTimers = peerNames.map((name) => choose('peers', name, { pig, duckdb })).map((start) => start());
const only = new RegExp(options.only);
const functions = functionItems();
const formats = formatItems();
const items = [...functions.items, ...OPERATOR_ITEMS, ...formats.items].filter(({ name }) => only.test(name));
const withoutArguments = functions.untimed.map((name) => `${name}: no arguments are known`);
const untimed = [...withoutArguments, ...formats.untimed].filter((line) => only.test(line.split(':')[0]));

const inputs = new Inputs();
const trotter = new Costs(through(), inputs);
const peers = peerTimers.map((timer, index) => ({ name: peerNames[index], timer, costs: new Costs(timer, inputs) }));

function noteFailure(name: string, error: unknown): undefined {
  untimed.push(
    `${name}: ${String(error instanceof Error ? error.message : error)
      .split('\n', 2)
      .join(' ')}`,
  );
}

async function time(item: Item): Promise<Result> {
  const small = await trotter.of(item, rows, 1);
  let cost = await trotter.of(item, rows * 10, 1);
  // One slow run may be noise.
  if (cost.gross > GROWTH_LIMIT * small.gross) cost = await trotter.of(item, rows * 10, 2);
  const result: Result = { name: item.name, cost, growth: cost.gross / small.gross, peers: new Map() };
  for (const { name, costs } of peers.filter(({ timer }) => timer.accepts(item))) {
    const theirs = await costs.of(item, rows * 10, 1).catch((error) => noteFailure(`${item.name} on ${name}`, error));
    if (theirs) result.peers.set(name, theirs);
  }
  return result;
}

function flagsOf({ cost, growth, peers }: Result): string[] {
  const isSlower = cost.whole > (peers.get('pig')?.whole ?? Number.POSITIVE_INFINITY);
  return [...(isSlower ? ['SLOWER THAN PIG'] : []), ...(growth > GROWTH_LIMIT ? ['GROWS'] : [])];
}

function printRow(name: string, cells: readonly string[], flags: readonly string[] = []): void {
  console.log([name.padEnd(40), ...cells.map((cell) => cell.padStart(10)), ...flags].join(' '));
}

const results: Result[] = [];
try {
  for (const item of items) {
    const result = await time(item).catch((error) => noteFailure(item.name, error));
    if (result) results.push(result);
  }
} finally {
  for (const timer of peerTimers) await timer.close?.();
  inputs.remove();
}

const cellsOf = (cost: Cost | undefined): string[] => [cost?.net.toFixed(0) ?? '-', cost?.whole.toFixed(0) ?? '-'];
printRow('nanoseconds for each row', [
  'net',
  'whole',
  'growth',
  ...peerNames.flatMap((name) => [`${name} net`, 'whole']),
]);
for (const result of results.sort((a, b) => b.cost.net - a.cost.net)) {
  const theirs = peerNames.flatMap((name) => cellsOf(result.peers.get(name)));
  printRow(result.name, [...cellsOf(result.cost), result.growth.toFixed(2), ...theirs], flagsOf(result));
}
if (untimed.length > 0) console.log(`\nNot timed:\n${untimed.join('\n')}`);
if (results.some((result) => flagsOf(result).length > 0)) process.exitCode = 1;
