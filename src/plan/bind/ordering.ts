import { PigError } from '../../diagnostics/diagnostic.ts';
import type { Span } from '../../diagnostics/span.ts';
import type * as ast from '../../syntax/ast.ts';
import { describeType } from '../../values/schema.ts';
import { LONG } from '../../values/types.ts';
import { column, project } from '../build.ts';
import type { Node, SortKey } from '../nodes.ts';
import { bindExpression } from './expressions.ts';
import { paddedRow } from './keys.ts';
import { convert } from './operations.ts';
import { openTuple, over, type Relation, type Source, termOf } from './relation.ts';
import { bindColumn, bindRange, type Scope } from './scope.ts';

interface Sorting extends ast.Located {
  readonly keys: readonly ast.SortKey[];
  readonly using?: ast.FunctionSpec;
  readonly parallel?: number;
}

export function order({ keys: written, using, parallel, span }: Sorting, input: Relation, scope: Scope): Relation {
  if (using) {
    throw new PigError('not-supported', 'ORDER with a comparison function is not supported', {
      span: using.span,
      hint: 'compute the sort key in a FOREACH, and order by that',
    });
  }
  const keys = sortKeys(written, scope);
  const rows = scope.outer ? input.node : padded(input, keys, span);
  return over(input, { kind: 'order', inputs: [rows], columns: rows.columns, keys, parallel, span });
}

export function rank(operator: Extract<ast.Operator, { kind: 'rank' }>, input: Source, scope: Scope): Relation {
  const { dense, parallel, span } = operator;
  const keys = sortKeys(operator.keys, scope);
  const rows = padded(input, keys, span);
  const node: Node = { kind: 'rank', inputs: [rows], columns: [LONG, ...rows.columns], keys, dense, parallel, span };
  if (input.schema && !input.packed)
    return { node, schema: [{ name: `rank_${input.label}`, type: LONG }, ...input.schema], packed: false };
  const row = openTuple([{ terms: [termOf(column(LONG, 0))], tail: column(rows.columns[0], 1) }]);
  return { node: project(node, [row], span), packed: true };
}

export function distinct(input: Relation, span: Span, parallel?: number): Relation {
  return over(input, { kind: 'distinct', inputs: [input.node], columns: input.node.columns, parallel, span });
}

export async function limit(
  operator: ast.Located & { readonly count: ast.Expression },
  input: Relation,
  scope: Scope,
): Promise<Relation> {
  const { span } = operator;
  const term = await bindExpression(operator.count, { ...scope, row: undefined, owner: 'the count of a LIMIT' });
  if (!['int', 'long', 'bytearray'].includes(term.type.kind)) {
    throw new PigError('type-mismatch', `LIMIT needs an int or a long, and this is ${describeType(term.type)}`, {
      span: operator.count.span,
      hint: 'cast it with (long)',
    });
  }
  const { expr } = term;
  const count = expr.kind === 'constant' ? { ...expr, type: LONG } : convert(term, LONG, span);
  const limited = over(input, { kind: 'limit', inputs: [input.node], columns: input.node.columns, count, span });
  return { ...limited, single: input.single || (expr.kind === 'constant' && expr.value === 1) };
}

function sortKeys(written: readonly ast.SortKey[], scope: Scope): SortKey[] {
  const keys = written.flatMap(({ column: key, descending }) => {
    if (key.kind === 'name' || key.kind === 'position') return [{ expr: bindColumn(key, scope).expr, descending }];
    const { terms, tail } = bindRange(key, scope);
    return tail ? [{ expr: tail, descending }] : terms.map(({ expr }) => ({ expr, descending }));
  });
  // Pig compares raw bytes only where it sorts a whole relation on one chararray.
  const utf16 = scope.outer !== undefined || keys.length > 1 || keys[0]?.expr.type.kind === 'tuple';
  return utf16 ? keys.map((key) => ({ ...key, utf16 })) : keys;
}

function padded(input: Relation, keys: readonly SortKey[], span: Span): Node {
  const row = paddedRow(
    input,
    keys.map((key) => key.expr),
  );
  return row ? project(input.node, [row], span) : input.node;
}
