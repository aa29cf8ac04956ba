import type { Expr } from '../../plan/expr.ts';
import { columnsUsed } from '../../plan/expressions.ts';
import { BOOLEAN, LONG, tupleTypeOf } from '../../values/types.ts';
import type { Value } from '../../values/value.ts';
import { beforeArithmetic, beforeCall, beforeTextTest } from './inverses.ts';
import { calledName } from './rows.ts';
import { all, any, type Goal, IMPOSSIBLE, MET } from './solve.ts';
import {
  before,
  beforeCast,
  comparedTo,
  equalTo,
  exampleOf,
  nullness,
  type Path,
  partAt,
  signsFor,
  typeAt,
  type Want,
  withPart,
} from './wants.ts';

/** The row that expressions are about. */
export interface Subject {
  /** The value of an expression for the row's model. Null if it is not known. */
  now(expr: Expr): Value;
  column(index: number, path: Path, want: Want): Goal;
  /** A column holds a bag, and `want` is about its size. */
  size(index: number, want: Want): Goal;
}

const isFixed = (expr: Expr): boolean => columnsUsed([expr]).length === 0;

/** What makes a condition true, or false. */
export function conditionGoal(row: Subject, condition: Expr, truth: boolean): Goal {
  const { args } = condition;
  switch (condition.kind) {
    case 'and':
    case 'or':
      return ((condition.kind === 'and') === truth ? all : any)(args.map((arg) => conditionGoal(row, arg, truth)));
    case 'not':
      return conditionGoal(row, args[0], !truth);
    case 'isNull':
      return valueGoal(row, args[0], [], nullness(truth, args[0].type));
    case 'compare': {
      const signs = signsFor(condition.operator, truth);
      return eitherSide(row, args, (side, other) =>
        comparedTo(other, args[side].type, side === 0 ? signs : signs.map((sign) => -sign || 0)),
      );
    }
    case 'call': {
      const name = calledName(condition) ?? '';
      if (name === 'IsEmpty') return sizeGoal(row, args[0], comparedTo(0, LONG, [truth ? 0 : 1]));
      const other = args.length === 2 ? row.now(args[1]) : null;
      const want = typeof other === 'string' && beforeTextTest(name, other, truth, String(row.now(args[0]) ?? ''));
      return want ? valueGoal(row, args[0], [], want) : MET;
    }
    default:
      return valueGoal(row, condition, [], equalTo(truth, BOOLEAN));
  }
}

/** Changes one of two operands, and holds the other still. */
function eitherSide(row: Subject, args: readonly Expr[], wantOf: (side: number, other: Value) => Want): Goal {
  const sides = [0, 1].filter((side) => !isFixed(args[side]));
  return any(
    sides.flatMap((side) => {
      const other = args[1 - side];
      const now = row.now(other);
      if (isFixed(other)) return now === null ? [] : [valueGoal(row, args[side], [], wantOf(side, now))];
      const values = [...(now === null ? [] : [now]), exampleOf(other.type)];
      return values.map((value) =>
        all([
          valueGoal(row, args[side], [], wantOf(side, value)),
          valueGoal(row, other, [], equalTo(value, other.type)),
        ]),
      );
    }),
  );
}

function sizeGoal(row: Subject, bag: Expr, want: Want): Goal {
  if (bag.kind === 'column') return row.size(bag.index, want);
  return bag.kind === 'cast' || bag.kind === 'pick' ? sizeGoal(row, bag.args[0], want) : MET;
}

/** What gives the wanted value to an expression, or to the part of it at `path`. */
export function valueGoal(row: Subject, expr: Expr, path: Path, asked: Want): Goal {
  const want = beforeCast(asked, typeAt(expr.type, path));
  if (isFixed(expr)) return want.accepts(partAt(row.now(expr), path)) ? MET : IMPOSSIBLE;
  const { args } = expr;
  const [head, ...tail] = path;
  const into = (inner: Path, arg = args[0]): Goal => valueGoal(row, arg, inner, want);
  switch (expr.kind) {
    case 'column':
      return row.column(expr.index, path, want);
    case 'cast': {
      if (path.length === 0 || args[0].type.kind !== 'bytearray') return into(path);
      const now = row.now(expr);
      const put = (part: Value): Value[] => [withPart(now, expr.type, path, part)];
      return valueGoal(
        row,
        args[0],
        [],
        before(want, expr.type, (whole) => partAt(whole, path), put),
      );
    }
    case 'field':
      return into([expr.index, ...path]);
    case 'lookup':
      return into([expr.key, ...path]);
    case 'pad':
      return into(path);
    case 'tuple':
      return typeof head === 'number' && head < args.length ? into(tail, args[head]) : MET;
    case 'rest':
      return typeof head === 'number' ? into([expr.index + head, ...tail]) : MET;
    case 'pick':
      return typeof head === 'number' && head < expr.indexes.length ? into([expr.indexes[head], ...tail]) : MET;
    case 'concat': {
      let position = Number(head);
      for (const arg of args) {
        const now = row.now(arg);
        const width = tupleTypeOf(arg.type).fields?.length ?? (Array.isArray(now) ? now.length : Infinity);
        if (position < width) return into([position, ...tail], arg);
        position -= width;
      }
      return MET;
    }
    case 'if':
      return any(
        [true, false].map((truth) => all([conditionGoal(row, args[0], truth), into(path, args[truth ? 1 : 2])])),
      );
    case 'negate':
      return valueGoal(
        row,
        args[0],
        [],
        beforeArithmetic(want, '-', 1, beforeCast(equalTo(0, LONG), want.type).candidates[0]),
      );
    case 'arithmetic':
      return eitherSide(row, args, (side, other) => beforeArithmetic(want, expr.operator, side, other));
    case 'call':
      return callGoal(row, expr, path, want);
    case 'nested':
    case 'scalar':
    case 'constant':
      return MET;
    default:
      return any([true, false].filter((truth) => want.accepts(truth)).map((truth) => conditionGoal(row, expr, truth)));
  }
}

function callGoal(row: Subject, call: Expr, path: Path, want: Want): Goal {
  const name = calledName(call) ?? '';
  const [first, ...others] = call.args;
  if (first.type.kind === 'bag') {
    if (['COUNT', 'COUNT_STAR', 'SIZE'].includes(name)) return sizeGoal(row, first, want);
    return ['SUM', 'AVG', 'MIN', 'MAX'].includes(name) ? valueGoal(row, first, [0], want) : MET;
  }
  // The words of a text are reached through a path, and the bag of them is not text.
  if ((name === 'TOKENIZE') !== path.length > 0) return MET;
  const wanted = beforeCall(
    want,
    name,
    first.type,
    others.map((arg) => row.now(arg)),
  );
  return wanted ? valueGoal(row, first, [], wanted) : MET;
}
