import assert from 'node:assert/strict';
import { test } from 'node:test';
import { type Diagnostic, PigError } from '../../src/diagnostics/diagnostic.ts';
import type { Node } from '../../src/plan/nodes.ts';
import { bindScript } from './bind-script.ts';
import { checkPlan } from './check-plan.ts';

const PRELUDE = `
A = LOAD 'a' AS (a:int, c:chararray, raw, d:double, t:(f:int, g:chararray), b:{r:(i:int, v:chararray)}, m:map[],
  mi:map[int], ot:(), ob:{}, ok:boolean, mt:map[(x:int)]);
N = LOAD 'n' AS (x:int, y:chararray);
U = LOAD 'u';
`;

/** Each operator, with the schema that Apache Pig describes for it. */
const SCHEMAS: readonly (readonly [string, string])[] = [
  ["FOREACH A GENERATE FLATTEN(raw), FLATTEN(m#'k'), FLATTEN(ob) AS k", '{raw: bytearray,bytearray,k: bytearray}'],
  ["FOREACH A GENERATE FLATTEN(mt), FLATTEN(mt#'a')", '{mt::key: chararray,mt::value: (x: int),null::x: int}'],
  ['FOREACH A GENERATE FLATTEN(m) AS (k, v)', '{k: bytearray,v: bytearray}'],
  ['FOREACH A GENERATE FLATTEN(t.(g, f))', '{t_g_f::g: chararray,t_g_f::f: int}'],
  [
    'FOREACH A GENERATE t AS p:(), mi AS r:[], ot AS s:(x:int, y), ob AS u:{(x:int)}, m AS w:[int], a AS x:bytearray',
    '{p: (f: int,g: chararray),r: map[int],s: (x: int,y: bytearray),u: {(x: int)},w: map[int],x: int}',
  ],
  [
    'FOREACH A GENERATE (ok ? a : d), (ok ? raw : raw), (ok ? null : c), (ok ? null : null)',
    '{a: double,raw: bytearray,chararray,bytearray}',
  ],
  [
    'FOREACH A GENERATE (ok ? {} : b), (ok ? {(null, null)} : b), (ok ? b : {}), (ok ? t : ot), (ok ? m : mi)',
    '{{},{(bytearray,bytearray)},b: {r: (i: int,v: chararray)},t: (f: int,g: chararray),m: map[]}',
  ],
  ["FOREACH A GENERATE (ok ? b : {('a')})", '{b: {r: (i: int,v: chararray)}}'],
  ["FOREACH A GENERATE FLATTEN((ok ? b : {('a')})), a", '{b::i: int,b::v: chararray,a: int}'],
  ["FOREACH A GENERATE FLATTEN((ok ? {('')} : b)) AS s", '{s: chararray}'],
  ['FOREACH A GENERATE FLATTEN((ok ? {(0.5)} : b.i)) AS n:float', '{n: float}'],
  ['FILTER N BY x > 1 AND null', '{x: int,y: chararray}'],
  ['FOREACH A GENERATE null + null, -null, raw + null', '{double,double,double}'],
  ['FOREACH A GENERATE {(1), (2L)}, {(1), (1, 2)}, {(null), (1)}', '{{(long)},{()},{(int)}}'],
  ['FOREACH N GENERATE * AS t', '{t: int,y: chararray}'],
  ['FOREACH U GENERATE $1.. AS (p, q)', '{p: bytearray,q: bytearray}'],
  ['FOREACH U GENERATE N.x', '{x: int}'],
  [
    'FOREACH A { o = FILTER b BY i > 1; p = o.i; q = DISTINCT b.i; s = a; GENERATE p, q, s, o.v; }',
    '{p: {r: (i: int)},q: {r: (i: int)},a: int,{(v: chararray)}}',
  ],
  ['FOREACH A { s = i + 1; f = FILTER b BY i > s; GENERATE f; }', '{f: {r: (i: int,v: chararray)}}'],
  ['GROUP N BY (x + 1, y, 1)', '{group: (int,y: chararray,int),N: {(x: int,y: chararray)}}'],
  ['GROUP U BY $1..', '{group: (),U: {()}}'],
  ['COGROUP U BY ($0, $1), N BY (x, y)', '{group: (int,chararray),U: {()},N: {(x: int,y: chararray)}}'],
  ['COGROUP N ALL, U BY $0', '{group: chararray,N: {(x: int,y: chararray)},U: {()}}'],
  ['CUBE N BY CUBE($1), ROLLUP($0)', '{group: (y: chararray,x: int),cube: {(y: chararray,x: int)}}'],
  ['LIMIT N U.$0', '{x: int,y: chararray}'],
];

for (const [operator, schema] of SCHEMAS) {
  test(`describes ${operator}`, async () => {
    const { described, outputs } = await bindScript(`${PRELUDE} Z = ${operator}; DESCRIBE Z; DUMP Z;`);
    assert.deepEqual(described, [`Z: ${schema}`]);
    checkPlan(outputs[0].rows);
  });
}

/** Each operator, with the code, the marked text and a part of the hint of its error. */
const MISTAKES: readonly (readonly [string, string, string, string?])[] = [
  ['FILTER n BY x > 1', 'unknown-alias', 'n', "'N'"],
  ['FOREACH A GENERATE rwa', 'unknown-field', 'rwa', "'raw'"],
  ['FOREACH A GENERATE t.$5', 'unknown-field', '$5', '$1'],
  ['FOREACH U GENERATE x', 'unknown-field', 'x', 'no schema'],
  ['FOREACH (GROUP N BY x) GENERATE y', 'unknown-field', 'y', '.y'],
  ['FOREACH N GENERATE U', 'unknown-field', 'U', 'scalar'],
  ['FOREACH A { f = FILTER b BY i > a; GENERATE f; }', 'unknown-field', 'a', 'its own bag'],
  ['FOREACH N GENERATE x, (long)x', 'duplicate-field', '(long)x', 'AS'],
  ['FOREACH N GENERATE y..x', 'invalid-range', 'y..x'],
  ['FOREACH U GENERATE $0..$2000000000', 'invalid-range', '$0..$2000000000'],
  ['FOREACH A GENERATE t AS (p, q)', 'schema-mismatch', 't AS (p, q)', 'FLATTEN'],
  ['FOREACH N GENERATE y + y', 'type-mismatch', 'y + y', 'CONCAT'],
  ['FOREACH A GENERATE raw % raw', 'type-mismatch', 'raw % raw'],
  ['FOREACH N GENERATE (datetime)y', 'invalid-cast', '(datetime)y', 'ToDate'],
  ['FOREACH N GENERATE nosuch(x)', 'unknown-function', 'nosuch'],
  ['FILTER A BY raw', 'type-mismatch', 'raw', '(boolean)'],
  ['GROUP A BY b', 'invalid-key', 'b'],
  ['JOIN N BY x, A BY c', 'type-mismatch', 'A BY c'],
  ['JOIN N BY x LEFT, U BY $0', 'schema-needed', 'U BY $0'],
  ["JOIN N BY x FULL, A BY a USING 'replicated'", 'invalid-join', "'replicated'"],
  ['UNION N, N', 'duplicate-input', 'UNION N, N'],
  ['LIMIT N x', 'not-a-scalar', 'x'],
  ['STREAM N THROUGH nowhere', 'unknown-stream-command', 'nowhere'],
];

async function errorOf(script: string): Promise<Diagnostic> {
  const error = await bindScript(script).then(
    () => undefined,
    (thrown: unknown) => thrown,
  );
  assert.ok(error instanceof PigError, `expected a PigError, got ${error}`);
  return error.diagnostic;
}

for (const [operator, code, marked, hint] of MISTAKES) {
  test(`refuses ${operator}`, async () => {
    const { span, ...found } = await errorOf(`${PRELUDE} Z = ${operator}; DUMP Z;`);
    assert.deepEqual([found.code, span?.source.text.slice(span.start, span.end)], [code, marked]);
    if (hint) assert.ok(found.hint?.includes(hint), found.hint);
  });
}

test('a mistake is one warning while nothing uses it, and an error once something does', async () => {
  const script = `${PRELUDE} B = FOREACH N GENERATE nosuch; C = DISTINCT B;`;
  const { warnings } = await bindScript(`${script} DUMP N;`);
  assert.deepEqual(
    warnings.map(({ severity, code }) => [severity, code]),
    [['warning', 'unknown-field']],
  );
  assert.equal((await errorOf(`${script} DESCRIBE C;`)).code, 'unknown-field');
});

test('a.x after a JOIN gets a hint, unless a has only one row', async () => {
  const joined = await bindScript(`${PRELUDE} J = JOIN N BY x, A BY a; Z = FOREACH J GENERATE N.y; DUMP Z;`);
  assert.deepEqual(
    joined.warnings.map(({ hint }) => hint),
    ['to read the field of J, write N::y'],
  );
  const total = 'G = GROUP N ALL; T = FOREACH G GENERATE COUNT(N) AS n; J = CROSS N, T;';
  assert.deepEqual((await bindScript(`${PRELUDE} ${total} Z = FOREACH J GENERATE T.n; DUMP Z;`)).warnings, []);
});

function kindsBelow(node: Node): string[] {
  return [node.kind, ...node.inputs.slice(0, 1).flatMap(kindsBelow)];
}

test('nested operators form one chain, and an alias used twice is one expression', async () => {
  const block = '{ f = FILTER b BY i > 1; d = DISTINCT f.v; GENERATE d, COUNT(d); }';
  const [project] = (await bindScript(`${PRELUDE} Z = FOREACH A ${block} DUMP Z;`)).outputs[0].rows.inputs;
  assert.ok(project.kind === 'project' && project.exprs[0].kind === 'nested');
  assert.deepEqual(kindsBelow(project.exprs[0].rows), ['distinct', 'project', 'filter', 'unnest']);
  assert.equal(project.exprs[1].args[0], project.exprs[0]);
});

test('ASSERT guards only what reads its alias afterwards', async () => {
  const { outputs } = await bindScript(`${PRELUDE} DUMP U; ASSERT U BY $0 > 0, 'low'; DUMP U;`);
  assert.deepEqual(
    outputs.map(({ rows }) => kindsBelow(rows)),
    [['load'], ['filter', 'load']],
  );
});

test('rows with no schema stay lines of text where they can', async () => {
  const steps = 'F = FILTER U BY $0 > 1; S = FOREACH F GENERATE *; O = ORDER S BY $2; Z = UNION O, U; DUMP Z;';
  assert.deepEqual((await bindScript(PRELUDE + steps)).outputs[0].rows.columns, [{ kind: 'tuple', delimiter: 9 }]);
});

test('flattening a choice of unlike bags keeps each row as it is, and its fields readable', async () => {
  const steps =
    "Z = FOREACH A GENERATE a, FLATTEN((ok ? b : {('none')})); Y = FOREACH Z GENERATE i + a; DUMP Z; DUMP Y;";
  const { outputs } = await bindScript(PRELUDE + steps);
  assert.deepEqual(
    outputs.map(({ rows }) => rows.columns),
    [[{ kind: 'tuple' }], [{ kind: 'tuple', fields: [{ type: { kind: 'int' } }] }]],
  );
  checkPlan(outputs[1].rows);
});

test('binds 2,000 statements, 2,000 columns and 2,000 nested aliases', async () => {
  const numbers = Array.from({ length: 2000 }, (_, index) => index);
  const names = numbers.map((index) => `c${index}`);
  const script = [
    `W = LOAD 'w' AS (${names.map((name) => `${name}:int`)});`,
    ...names.map((name) => `W = FILTER W BY ${name} > 0;`),
    `W = FOREACH W GENERATE ${names.toReversed()};`,
    `Z = FOREACH W { s = 0; ${names.map((name) => `s = s + ${name};`).join(' ')} GENERATE s AS total; }`,
    'DESCRIBE Z;',
  ];
  assert.deepEqual((await bindScript(script.join('\n'))).described, ['Z: {total: int}']);
});
