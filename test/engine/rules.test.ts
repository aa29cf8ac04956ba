import assert from 'node:assert/strict';
import { test } from 'node:test';
import { catalogWith } from '../../src/catalog.ts';
import { Binder } from '../../src/plan/bind/binder.ts';
import { inOrder } from '../../src/plan/graph.ts';
import { optimize } from '../../src/plan/rules/index.ts';
import { parseScript } from '../../src/syntax/script.ts';
import { Registry } from '../../src/udf/registry.ts';

const LOADS = `a = LOAD 'a' AS (k:int, v:int, w:int); b = LOAD 'b' AS (k:int, u:int);`;

async function optimized(script) {
  const binder = new Binder(catalogWith(new Registry({ cwd: '/', env: {}, properties: new Map() })));
  const statements = parseScript({ name: 'script', text: `${LOADS} ${script} STORE x INTO 'out';` }, {}, {});
  for (const statement of statements.slice(0, -1)) await binder.bind(statement, '/');
  const plan = optimize([(await binder.store(statements.at(-1), '/')).rows], []);
  return { ...plan, nodes: inOrder(plan.roots) };
}

function label(node) {
  if (node.kind === 'join') return `join(keys ${node.keys[0].length}, ranges ${node.ranges?.length ?? 0})`;
  return node.top === undefined ? node.kind : `${node.kind}(top ${node.top.count ?? node.top})`;
}

const SHAPES = {
  'x = FILTER (JOIN a BY k, b BY k) BY v > 1 AND u > 1;': 'load filter load filter join(keys 1, ranges 0)',
  'x = FILTER (JOIN a BY k LEFT, b BY k) BY v > 1 AND u > 1;': 'load filter load join(keys 1, ranges 0) filter',
  'x = FILTER (JOIN a BY k, b BY k) BY v == u;': 'load load join(keys 2, ranges 0)',
  'x = FILTER (CROSS a, b) BY a::k == b::k;': 'load load join(keys 1, ranges 0)',
  'x = FILTER (CROSS a, b) BY u >= v AND u < w;': 'load load join(keys 0, ranges 2) filter',
  'x = FILTER (CROSS a, b) BY ABS(u - v) < 5;': 'load load join(keys 0, ranges 2) filter',
  'x = FILTER (COGROUP a BY k, b BY k) BY group == 1;': 'load filter load filter group',
  'x = LIMIT (ORDER a BY v) 3;': 'load order(top 3) limit',
  'x = FOREACH (FILTER (GROUP a BY k) BY COUNT(a) > 1) GENERATE group, SUM(a.v);': 'load aggregate filter',
  'x = FOREACH (GROUP a BY k) { f = FILTER a BY v > 1; GENERATE MAX(f.w); };': 'load aggregate',
  'x = FOREACH (GROUP a BY k) { d = DISTINCT a.v; GENERATE COUNT(d); };': 'load aggregate aggregate',
  'x = FOREACH (GROUP a BY k) { o = ORDER a BY v; l = LIMIT o 2; GENERATE l; };': 'load group(top 2)',
  'x = FOREACH (GROUP a BY k) { o = ORDER a BY v; l = LIMIT o 2; GENERATE l, COUNT(a); };': 'load group',
};

for (const [script, shape] of Object.entries(SHAPES)) {
  test(script, async () => {
    const { nodes } = await optimized(script);
    assert.equal(
      nodes
        .filter((node) => node.kind !== 'project')
        .map(label)
        .join(' '),
      shape,
    );
  });
}

test('a join carries only the columns that are read after it', async () => {
  const { nodes, needs } = await optimized('x = FOREACH (JOIN a BY k, b BY k) GENERATE w, u;');
  assert.deepEqual([...needs.of(nodes.find((node) => node.kind === 'join')).keys()], [2, 4]);
});
