import type { Aggregate, Group } from '../../plan/nodes.ts';
import type { Type } from '../../values/types.ts';
import type { Code } from '../code.ts';
import type { Scope } from '../expressions/scope.ts';
import type { Port } from '../ports.ts';
import { isReadableKey, type KeyUse, keyPiece, nullSeparator, readKeys, sharedKeyTypes } from '../records/keys.ts';
import { type Piece, piecesOfColumns } from '../records/writing.ts';
import type { Row } from '../val.ts';

/** The keys of a grouping. Unless all can be read back from their bytes, the values are carried in the payload too. */
export class GroupKeys {
  readonly types: readonly Type[];
  /** The types of the values that begin each payload. */
  readonly carried: readonly Type[];
  private readonly node: Group | Aggregate;
  private readonly use: KeyUse;

  constructor(node: Group | Aggregate, port: Port) {
    this.node = node;
    this.use = port.inKeyOrder ? 'order' : 'equality';
    this.types = sharedKeyTypes(node.keys);
    this.carried = this.types.every((type) => isReadableKey(type, this.use)) ? [] : this.types;
  }

  write(scope: Scope, input: number): { key: Piece[]; carried: Row } {
    const { code } = scope;
    const exprs = this.node.keys[input];
    const key = piecesOfColumns(code, [...exprs.keys()], (index) => [
      keyPiece(code, scope.value(exprs[index]), this.types[index], this.use),
    ]);
    const origins = this.node.kind === 'group' ? [...this.node.inputs.keys()] : this.node.origins;
    if (new Set(origins).size > 1)
      key.push(
        nullSeparator(
          code,
          exprs.map((expr) => scope.value(expr)),
          origins[input],
        ),
      );
    return { key, carried: this.carried.map((_, index) => () => scope.value(exprs[index])) };
  }

  read(code: Code, record: string, carried: () => Row): Row {
    return this.carried.length > 0 ? carried().slice(0, this.carried.length) : readKeys(code, this.types, record);
  }
}
