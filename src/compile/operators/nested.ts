import type { Expr } from '../../plan/expr.ts';
import type { Node } from '../../plan/nodes.ts';
import { fieldType, type Type, tupleTypeOf } from '../../values/types.ts';
import type { Block } from '../code.ts';
import { eachTuple } from '../convert.ts';
import type { Scope } from '../expressions/scope.ts';
import { keyPiece, sortKeyPieces } from '../records/keys.ts';
import { eachOfCursor, payloadOf } from '../records/loops.ts';
import { type Layout, payloadPieces, readPayload, rowLayout } from '../records/payload.ts';
import type { Piece } from '../records/writing.ts';
import type { Row, Val } from '../val.ts';
import { limitCount } from './limit.ts';
import { addToSorter } from './order.ts';
import { emitStreaming } from './streaming.ts';

/** A nested sort that has been emitted. */
export interface NestedSort {
  readonly rows: string;
  readonly layout: readonly Layout[];
  readonly home: Block;
}

type Consume = (row: Row) => void;

/** The operators of a nested FOREACH block, as loops inside the loop of their row. */
export function nestedBag(outer: Scope, expr: Extract<Expr, { kind: 'nested' }>): Val {
  const each = (consume: (tuple: Val) => void): void => produce(outer, expr.rows, (row) => consume(row[0]()));
  return { form: 'rows', type: expr.type, isNull: 'false', each };
}

function produce(outer: Scope, node: Node, consume: Consume): void {
  const { code } = outer;
  const [input] = node.inputs;
  switch (node.kind) {
    case 'unnest':
      eachTuple(code, outer.value(node.bag), (tuple) => consume([() => tuple]));
      break;
    case 'join':
      produce(outer, input, (left) => produce(outer, node.inputs[1], (right) => consume([...left, ...right])));
      break;
    case 'limit': {
      const left = code.let(limitCount(outer.inside([]), node.count));
      const label = code.name('limited');
      code.block('branch', `${label}: if (${left} > 0)`, () =>
        produce(outer, input, (row) => {
          consume(row);
          code.line(`if (--${left} === 0) break ${label};`);
        }),
      );
      break;
    }
    case 'order':
      sorted(
        outer,
        node,
        node.top,
        (row) => sortKeyPieces(outer.inside(row), node.keys),
        (_, read) => consume(read()),
      );
      break;
    case 'distinct': {
      const last = code.declare('new KeptKey()', 'last');
      const keys = (row: Row): Piece[] => row.flatMap((thunk, index) => wholeKey(outer, thunk(), node.columns[index]));
      code.line(`${last}.clear();`);
      sorted(outer, node, undefined, keys, (record, read) =>
        code.when('guard', `${last}.change(${record})`, () => consume(read())),
      );
      break;
    }
    default:
      produce(outer, input, (row) => emitStreaming(node, outer.inside(row), consume));
  }
}

function wholeKey(outer: Scope, val: Val, type: Type): Piece[] {
  if (val.form !== 'struct') return [keyPiece(outer.code, val, type, 'order')];
  return val.fields.map((field, index) => keyPiece(outer.code, field(), fieldType(tupleTypeOf(type), index), 'order'));
}

/** Sorts once for each row of the FOREACH, however many loops read the result. */
function sorted(
  outer: Scope,
  node: Node,
  top: number | undefined,
  keys: (row: Row) => Piece[],
  body: (record: string, read: () => Row) => void,
): void {
  const { code } = outer;
  const known = outer.sorts.get(node);
  const sort =
    known ??
    code.lazy(() => {
      const sorter = code.declare(`new Sorter(${code.allowance()}, ${top})`, 'sorter');
      const rows = code.declare(`new SortedRows(${sorter})`, 'rows');
      let layout: readonly Layout[] = [];
      code.line(`${sorter}.clear();`);
      produce(outer, node.inputs[0], (row) =>
        addToSorter(code, sorter, top, keys(row), () => {
          layout = rowLayout(code, row, node.columns, 'all');
          return payloadPieces(code, layout, row);
        }),
      );
      code.line(`${rows}.sort();`);
      return { rows, layout, home: code.current };
    }, outer.home);
  outer.sorts.set(node, sort);
  const { rows, layout, home } = sort();
  if (known || code.isInLoopSince(home))
    code.inPrelude(() => code.line(`${rows}.allowRereading(${code.allowance()});`));
  eachOfCursor(code, `${rows}.cursor()`, (record) => body(record, () => readPayload(code, layout, payloadOf(record))));
}
