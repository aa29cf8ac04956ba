import { BOOLEAN } from '../../values/types.ts';
import { and, column, columnsOf, project } from '../build.ts';
import type { Expr } from '../expr.ts';
import { contains, exprMapper, exprsOf, isVolatile, withExprs } from '../expressions.ts';
import { rewrite } from '../graph.ts';
import type { Apply, Group, Join, Node } from '../nodes.ts';

type CallExpr = Apply['calls'][number]['call'];

const isBatched = (expr: Expr): expr is CallExpr =>
  expr.kind === 'call' && expr.signature.convention.kind === 'batched';
const test = (kind: 'not' | 'isNull' | 'or', ...args: Expr[]): Expr => ({ kind, type: BOOLEAN, args });

/** What must hold, after the arguments before it, for an argument to be evaluated. */
function conditionsFor({ kind, args }: Expr, index: number): Expr[] {
  const before = args.slice(0, index);
  if (kind === 'if' && index > 0) return [index === 1 ? args[0] : test('not', args[0])];
  if (kind === 'and') return before.map((arg) => test('or', test('isNull', arg), arg));
  return kind === 'or' ? before.map((arg) => test('or', test('isNull', arg), test('not', arg))) : [];
}

/** The calls that can be made before the rest of the expressions are evaluated, each with when it is reached. */
function readyCalls(exprs: readonly Expr[]): Apply['calls'] {
  const ways = new Map<Expr, (readonly Expr[])[]>();
  const visit = (expr: Expr, conditions: readonly Expr[]): void => {
    const known = ways.get(expr) ?? [];
    if (known.some((way) => way.every((part) => conditions.includes(part))) || !contains([expr], isBatched)) return;
    ways.set(expr, [...known, conditions]);
    for (const [index, arg] of expr.args.entries()) visit(arg, [...conditions, ...conditionsFor(expr, index)]);
  };
  for (const expr of exprs) visit(expr, []);
  return [...ways].flatMap(([call, reached]) => {
    if (!isBatched(call)) return [];
    const either = reached.length === 1 ? and(reached[0]) : test('or', ...reached.map(and));
    const when = reached.some((way) => way.length === 0) ? undefined : either;
    // What is evaluated twice, or is still to be called, must wait.
    return isVolatile([...call.args, ...(when ? [when] : [])]) ? [] : [{ call, when }];
  });
}

function hoist(node: Node): Node {
  const calls = readyCalls(exprsOf(node));
  if (calls.length === 0) return node;
  const [input] = node.inputs;
  const columns = [...input.columns, ...calls.map(({ call }) => call.type)];
  const apply: Apply = { kind: 'apply', inputs: [input], columns, calls, span: node.span };
  const replace = exprMapper((expr, level) => {
    const index = calls.findIndex(({ call }) => call === expr);
    return index < 0 ? undefined : column(expr.type, input.columns.length + index, level);
  });
  const own = node.kind === 'filter' ? columns : node.columns;
  return hoist(withExprs({ ...node, inputs: [apply], columns: own }, replace));
}

/** A call of another process costs a round trip, so it is made for many rows at once, before they go on. */
export function batchCalls(roots: readonly Node[]): Node[] {
  return rewrite(roots, (node) => {
    if (node.kind !== 'project' && node.kind !== 'filter') return node;
    const hoisted = hoist(node);
    return hoisted.columns.length === node.columns.length ? hoisted : project(hoisted, columnsOf(node), node.span);
  });
}

/** Computes keys that call users' code in a step of their own, which can be batched and leaves the keys plain. */
export function separateKeys(roots: readonly Node[]): Node[] {
  const isUsers = (expr: Expr): boolean => expr.kind === 'call' && expr.signature.origin !== undefined;
  return rewrite(roots, (node) =>
    (node.kind === 'group' || node.kind === 'join') && contains(node.keys.flat(), isUsers) ? withPlainKeys(node) : node,
  );
}

function withPlainKeys(node: Group | Join): Node {
  const inputs = node.inputs.map((input, index) =>
    project(input, [...columnsOf(input), ...node.keys[index]], node.span),
  );
  const keys = inputs.map((input, index) => columnsOf(input).slice(node.inputs[index].columns.length));
  if (node.kind === 'group') return { ...node, inputs, keys };
  const join: Join = { ...node, inputs, keys, columns: inputs.flatMap((input) => input.columns) };
  const all = columnsOf(join);
  const [left, right] = node.inputs.map((input) => input.columns.length);
  const offset = inputs[0].columns.length;
  return project(join, [...all.slice(0, left), ...all.slice(offset, offset + right)], node.span);
}
