import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SECTIONS } from '../../src/functions/table.ts';
import { run, table } from '../engine/support.ts';

/** A declared type and a value, by the word for it in a form. */
const SAMPLES: Readonly<Record<string, readonly [type: string, text: string]>> = {
  boolean: ['boolean', 'true'],
  int: ['int', '0'],
  long: ['long', '1'],
  float: ['float', '1.5'],
  double: ['double', '1.5'],
  biginteger: ['biginteger', '1'],
  bigdecimal: ['bigdecimal', '1.5'],
  chararray: ['chararray', '2021'],
  datetime: ['datetime', '2021-07-04T09:05:03.000Z'],
  bytearray: ['bytearray', '1'],
  any: ['chararray', 'a'],
  tuple: ['(n:int)', '(1)'],
  bag: ['{(n:int)}', '{(1),(),(2)}'],
  map: ['map[int]', '[a#1,b#]'],
};

/** Functions whose forms do not say enough to call them. An argument is a key of SAMPLES, or a constant. */
const SPECIAL: Readonly<Record<string, { options?: string; args?: string[] }>> = {
  BuildBloom: { options: "'jenkins', '10', '0.1'" },
  Bloom: { args: ['bytearray', 'null'] },
  PluckTuple: { options: "'c'" },
  TOMAP: { args: ['chararray', 'int'] },
  Over: { args: ['bag', "'sum(int)'"] },
  Decode: { args: ['chararray', 'chararray', 'chararray', 'chararray'] },
  Bin: { args: ['int', 'chararray', 'int', 'chararray'] },
  BinCond: { args: ['boolean', 'chararray', 'chararray'] },
};

function argumentsOf(form: string): string[] {
  const list = form.slice(1, form.lastIndexOf(') →')).replace(/\{.*?\}/g, 'bag');
  const words = list.split(', ').filter((parameter) => parameter !== '');
  const kinds = words.map((parameter) => parameter.split(': ').at(-1)?.replace(/\[.*/, '') ?? '');
  return kinds
    .map((kind, index) => (kind === '...' ? kinds[index - 1] : kind))
    .map((kind) => (kind in SAMPLES ? kind : 'any'));
}

/** A typed form, such as IntSum, is called with the argument that its name tells. */
function typedArguments(name: string): string[] {
  if (/(Sum|Avg|Min|Max)$/.test(name)) return ['bag'];
  if (name.endsWith('RoundTo')) return ['bytearray', 'int'];
  return name.endsWith('Concat') ? ['chararray', 'chararray'] : ['bytearray'];
}

/** Calls a function on one row for each argument, which is null there, and on a row of nulls. */
async function callWithNulls(className: string, options: string, args: readonly string[]): Promise<void> {
  const columns = args.filter((arg) => arg in SAMPLES);
  const schema = ['id:int', ...columns.map((kind, index) => `c${index}:${SAMPLES[kind][0]}`)];
  const rows = [...columns.keys(), -1].map((missing) => [
    1,
    ...columns.map((kind, index) => (missing === index || missing < 0 ? '' : SAMPLES[kind][1])),
  ]);
  let next = 0;
  const call = `f(${args.map((arg) => (arg in SAMPLES ? `c${next++}` : arg))})`;
  const script = `DEFINE f ${className}(${options}); a = LOAD 'in' AS (${schema}); r = FOREACH a GENERATE ${call}; DUMP r;`;
  const result = await run(script, { in: table(rows) });
  assert.equal(result.status, 0, `${script}\n${result.stderr}`);
  assert.equal(result.rows.length, rows.length, script);
}

for (const { javaPackage, functions } of SECTIONS) {
  for (const [name, { forms }] of Object.entries(functions())) {
    test(`${javaPackage}.${name} takes a null in each position`, async () => {
      const { options = '', args } = SPECIAL[name] ?? {};
      const calls = args
        ? [args]
        : forms.map((form) => (form.startsWith('as ') ? typedArguments(name) : argumentsOf(form)));
      assert.ok(calls.length > 0);
      for (const one of calls) await callWithNulls(`${javaPackage}.${name}`, options, one);
    });
  }
}
