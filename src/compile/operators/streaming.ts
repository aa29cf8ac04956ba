import { isVolatile } from '../../plan/expressions.ts';
import type { Node } from '../../plan/nodes.ts';
import { asRows, asUsual, homed, retype } from '../convert.ts';
import { guard } from '../expressions/logic.ts';
import type { Scope } from '../expressions/scope.ts';
import type { Row, Val } from '../val.ts';

/** Emits an operator that handles each row by itself. `consume` is called once, for the rows that come out. */
export function emitStreaming(node: Node, scope: Scope, consume: (row: Row) => void): void {
  const { code, row } = scope;
  switch (node.kind) {
    case 'filter':
      guard(scope, node.condition, () => consume(row));
      break;
    case 'project': {
      const volatile = isVolatile(node.exprs);
      consume(
        node.exprs.map((expr) => {
          if (!volatile || !isVolatile([expr])) return scope.lazy(expr);
          // Every reader must see the same value, so it is made whole, and now.
          const val = homed(code, asUsual(code, scope.value(expr)));
          return () => val;
        }),
      );
      break;
    }
    case 'expand':
      asRows(code, row[node.column]()).each((tuple) => consume(row.with(node.column, () => tuple)));
      break;
    case 'union': {
      // A record's layout follows the form of a tuple, so every input must give the same one.
      const alike = (val: Val): Val => (val.type.kind === 'tuple' && val.form !== 'joined' ? asUsual(code, val) : val);
      consume(row.map((thunk, index) => code.lazy(() => alike(retype(code, thunk(), node.columns[index])))));
      break;
    }
    default:
      throw new Error(`${node.kind} is not a streaming operator`);
  }
}
