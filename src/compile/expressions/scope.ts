import type { Expr } from '../../plan/expr.ts';
import type { Needs } from '../../plan/needs.ts';
import type { Node } from '../../plan/nodes.ts';
import type { Block, Code } from '../code.ts';
import { fieldOf, homed, retype } from '../convert.ts';
import { type NestedSort, nestedBag } from '../operators/nested.ts';
import { type Row, struct, type Thunk, type Val } from '../val.ts';
import { emitArithmetic, emitNegate } from './arithmetic.ts';
import { emitCall } from './calls.ts';
import { emitCast } from './casts.ts';
import { emitCompare } from './compare.ts';
import { emitConstant } from './constants.ts';
import { emitIf, emitIsNull, emitJunction, emitNot } from './logic.ts';
import { emitLookup } from './maps.ts';
import { emitConcat, emitPad, emitPick, emitRest } from './tuples.ts';

/** What the expressions of a whole stage share. */
export interface Surroundings {
  readonly code: Code;
  readonly needs: Needs;
  scalar(expr: Extract<Expr, { kind: 'scalar' }> & { rows: Node }): Val;
}

const constancy = new WeakMap<Expr, boolean>();

function isConstant(expr: Expr): boolean {
  const varies = expr.kind === 'column' || expr.kind === 'nested' || expr.kind === 'scalar';
  const known =
    constancy.get(expr) ??
    (!varies && !(expr.kind === 'call' && expr.signature.volatile) && expr.args.every(isConstant));
  constancy.set(expr, known);
  return known;
}

/** Emits expressions over one row. */
export class Scope {
  readonly code: Code;
  readonly surroundings: Surroundings;
  readonly row: Row;
  /** The block in which the row is known. */
  readonly home: Block;
  readonly sorts = new Map<Node, () => NestedSort>();
  private readonly outer: Scope | undefined;
  private readonly known = new Map<Expr, { val: Val; block: Block }>();

  constructor(surroundings: Surroundings, row: Row, outer?: Scope) {
    this.code = surroundings.code;
    this.surroundings = surroundings;
    this.row = row;
    this.home = this.code.current;
    this.outer = outer;
  }

  /** A scope for a row of a chain that is nested in this one's row. */
  inside(row: Row): Scope {
    return new Scope(this.surroundings, row, this);
  }

  value(expr: Expr): Val {
    const { code } = this;
    const known = this.known.get(expr);
    if (known !== undefined && code.isOpen(known.block)) return known.val;
    const emit = (): Val => homed(code, retype(code, this.emit(expr), expr.type));
    // This is constant folding: the prelude runs once.
    const val = isConstant(expr) ? code.inPrelude(emit) : emit();
    this.known.set(expr, { val, block: code.current });
    return val;
  }

  lazy(expr: Expr): Thunk {
    return this.code.lazy(() => this.value(expr));
  }

  private column(index: number, depth: number): Val {
    return depth === 0 || this.outer === undefined ? this.row[index]() : this.outer.column(index, depth - 1);
  }

  private emit(expr: Expr): Val {
    const { code } = this;
    const first = (): Val => this.value(expr.args[0]);
    switch (expr.kind) {
      case 'constant':
        return emitConstant(code, expr.value, expr.type);
      case 'column':
        return this.column(expr.index, expr.depth);
      case 'cast':
        return emitCast(code, first(), expr.type, { ...expr, need: this.surroundings.needs.ofCast(expr) });
      case 'arithmetic':
        return emitArithmetic(code, expr.operator, first(), this.value(expr.args[1]));
      case 'negate':
        return emitNegate(code, first());
      case 'compare':
        return emitCompare(code, expr.operator, first(), this.value(expr.args[1]));
      case 'and':
      case 'or':
        return emitJunction(this, expr.kind, expr.args);
      case 'not':
        return emitNot(code, first());
      case 'isNull':
        return emitIsNull(first());
      case 'if':
        return emitIf(this, expr);
      case 'tuple':
        return struct(
          expr.type,
          expr.args.map((arg) => this.lazy(arg)),
        );
      case 'field':
        return fieldOf(code, first(), expr.index);
      case 'rest':
        return emitRest(code, first(), expr.index);
      case 'pad':
        return emitPad(code, first(), expr.width);
      case 'concat':
        return emitConcat(this, expr);
      case 'lookup':
        return emitLookup(code, first(), expr.key, expr.type);
      case 'pick':
        return emitPick(code, first(), expr.indexes, expr.type);
      case 'nested':
        return nestedBag(this, expr);
      case 'scalar':
        return this.surroundings.scalar(expr);
      case 'call':
        return emitCall(this, expr);
    }
  }
}
