import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';

export const SUITES = ['core', 'pigmix', 'tpch', 'logs'] as const;
export const PEERS = ['duckdb', 'polars', 'pig', 'one-thread'] as const;
export type Peer = (typeof PEERS)[number];

export interface Options {
  readonly size: number;
  readonly suites: readonly string[];
  readonly only: RegExp;
  readonly runs: number;
  readonly threads: number;
  readonly memory?: number;
  readonly peers: readonly Peer[];
  readonly check: boolean;
}

function bytes(text: string): number {
  const match = /^(\d+(?:\.\d+)?)([kmg])b?$/.exec(text.toLowerCase());
  if (!match) throw new Error(`'${text}' is not a size such as 100m or 1g`);
  return Math.round(Number(match[1]) * 1024 ** ('kmg'.indexOf(match[2]) + 1));
}

function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new Error(`'${text}' is not a positive whole number`);
  return Number(text);
}

function choices<Name extends string>(text: string, known: readonly Name[]): Name[] {
  const names = text.split(',').filter(Boolean);
  const unknown = names.find((name) => !known.includes(name as Name));
  if (unknown) throw new Error(`'${unknown}' is not one of ${known.join(', ')}`);
  return known.filter((name) => names.includes(name));
}

export function parseOptions(args: string[]): Options {
  const { values } = parseArgs({
    args,
    options: {
      size: { type: 'string', default: '100m' },
      suite: { type: 'string', default: SUITES.join() },
      only: { type: 'string', default: '' },
      runs: { type: 'string', default: '3' },
      threads: { type: 'string', default: String(availableParallelism()) },
      memory: { type: 'string' },
      peers: { type: 'string', default: 'duckdb' },
      'no-check': { type: 'boolean' },
    },
  });
  return {
    size: bytes(values.size),
    suites: choices(values.suite, [...SUITES, 'formats', 'code']),
    only: new RegExp(values.only),
    runs: count(values.runs),
    threads: count(values.threads),
    memory: values.memory === undefined ? undefined : bytes(values.memory),
    peers: choices(values.peers, PEERS),
    check: !values['no-check'],
  };
}
