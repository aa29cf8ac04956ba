// The two engines that run the Pig script.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { builtFile } from '../../src/built.ts';
import type { ColumnType, Input } from '../data/table.ts';
import type { Command } from '../measure.ts';
import type { Task } from './engine.ts';

const TYPES: Record<ColumnType, string> = {
  int: 'int',
  long: 'long',
  double: 'double',
  text: 'chararray',
  date: 'chararray',
  time: 'chararray',
  map: 'map[]',
  maps: 'bag{(map[])}',
};

export function loadClauses({ file, table, format }: Input): string {
  const loader = table.delimiter ? `PigStorage('${table.delimiter.replace('\t', '\\t')}')` : 'TextLoader()';
  const fields = Object.entries(table.columns).map(([name, type]) => `${name}:${TYPES[type]}`);
  return `'${file}' USING ${format?.loader ?? `${loader} AS ($schema)`}`.replace('$schema', fields.join(', '));
}

/** Fills in the parameters, so that the script can also be run by hand, under a profiler. */
function writeScript({ job, inputs, folder }: Task): string {
  const parameters = new Map(
    inputs.flatMap((input) => [
      [input.name, loadClauses(input)],
      [`${input.name}_file`, input.file],
    ]),
  );
  const script = job.pig.replace(/\$(\w+)/g, (text, name) => parameters.get(name) ?? text);
  writeFileSync(join(folder, 'script.pig'), script);
  return 'script.pig';
}

export const TROTTER = [process.execPath, builtFile('pig.cjs')];

export function trotter(task: Task): Command {
  const memory = task.memory ? ['--memory', `${Math.ceil(task.memory / 2 ** 20)}m`] : [];
  return { argv: [...TROTTER, '--threads', String(task.threads), ...memory, writeScript(task)] };
}

export function apachePig(task: Task): Command {
  const command = process.env.PIG_REFERENCE;
  if (!command) throw new Error('set PIG_REFERENCE to the command that starts Apache Pig');
  return {
    argv: ['sh', '-c', `exec ${command} -x local ${writeScript(task)}`],
    // A wrapper may be tuned for a quick start. This restores the JVM's usual compiler and collector, and wins over it.
    env: { _JAVA_OPTIONS: '-XX:TieredStopAtLevel=4 -XX:-UseSerialGC' },
  };
}
