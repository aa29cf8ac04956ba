import assert from 'node:assert/strict';
import { identical } from '../../src/plan/build.ts';
import type { Expr } from '../../src/plan/expr.ts';
import type { Node } from '../../src/plan/nodes.ts';
import { BOOLEAN, fieldType, LONG, type Type } from '../../src/values/types.ts';

/** Asserts that the types in a plan agree wherever its nodes and expressions promise that they do. */
export function checkPlan(root: Node): void {
  const nodes = new Set([root]);
  for (const node of nodes) {
    for (const input of node.inputs) nodes.add(input);
    agree(node.columns, expectedColumns(node), `columns of ${node.kind}`);
    for (const [exprs, row] of expressionsOf(node)) {
      const seen = new Set(exprs);
      for (const expr of seen) {
        checkExpr(expr, row);
        for (const arg of expr.args) seen.add(arg);
        if (expr.kind !== 'nested' && expr.kind !== 'scalar') continue;
        nodes.add(expr.rows);
        agree(
          expr.rows.columns,
          [expr.type.kind === 'bag' && expr.kind === 'nested' ? expr.type.tuple : expr.type],
          expr.kind,
        );
      }
    }
  }
}

function agree(actual: readonly Type[], expected: readonly Type[], what: string): void {
  if (actual.length === expected.length && actual.every((type, index) => identical(type, expected[index]))) return;
  assert.fail(`${what}: ${JSON.stringify(actual)} is not ${JSON.stringify(expected)}`);
}

function typesOf(exprs: readonly Expr[]): Type[] {
  return exprs.map((expr) => expr.type);
}

function expectedColumns(node: Node): readonly Type[] {
  const below = node.inputs[0]?.columns;
  switch (node.kind) {
    case 'load':
    case 'aggregate':
      return node.columns;
    case 'unnest':
      return node.bag.type.kind === 'bag' ? [node.bag.type.tuple] : [];
    case 'project':
      return typesOf(node.exprs);
    case 'expand':
      return below.map((type, index) => (index === node.column && type.kind === 'bag' ? type.tuple : type));
    case 'group':
      for (const keys of node.keys) agree(typesOf(keys), typesOf(node.keys[0]), 'group keys');
      return [...typesOf(node.keys[0]), ...node.tuples.map(({ type }) => ({ kind: 'bag', tuple: type }) as Type)];
    case 'join':
      agree(typesOf(node.keys[1]), typesOf(node.keys[0]), 'join keys');
      return node.inputs.flatMap((input) => input.columns);
    case 'rank':
      return [LONG, ...below];
    default:
      for (const input of node.inputs) agree(input.columns, below, `inputs of ${node.kind}`);
      return below;
  }
}

/** Each list of expressions, with the columns that it reads. */
function expressionsOf(node: Node): [readonly Expr[], readonly Type[]][] {
  const row = node.inputs[0]?.columns;
  switch (node.kind) {
    case 'filter':
      agree([node.condition.type], [BOOLEAN], 'condition');
      return [[[node.condition], row]];
    case 'project':
      return [[node.exprs, row]];
    case 'group':
      return node.inputs.map((input, index) => [[...node.keys[index], node.tuples[index]], input.columns]);
    case 'join':
      return node.inputs.map((input, index) => [node.keys[index], input.columns]);
    case 'order':
    case 'rank':
      return [[node.keys.map((key) => key.expr), row]];
    case 'limit':
      agree([node.count.type], [LONG], 'count');
      return [[[node.count], []]];
    default:
      return [];
  }
}

function checkExpr(expr: Expr, row: readonly Type[]): void {
  const [first, ...others] = typesOf(expr.args);
  if (expr.kind === 'column') agree([expr.type], row.slice(expr.index, expr.index + 1), 'column');
  if (expr.kind === 'arithmetic') agree([first, ...others], [expr.type, expr.type], 'operands');
  if (expr.kind === 'compare') agree([first], others, 'compared operands');
  if (expr.kind === 'if') agree([first, ...others], [BOOLEAN, expr.type, expr.type], 'branches');
  if (expr.kind === 'field') agree([expr.type], first.kind === 'tuple' ? [fieldType(first, expr.index)] : [], 'field');
}
