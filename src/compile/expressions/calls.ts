import type { Expr } from '../../plan/expr.ts';
import { fieldType, type Type, tupleTypeOf } from '../../values/types.ts';
import { any, type Code, choose } from '../code.ts';
import { asBoxed, asUsual, homed, sliceFrom } from '../convert.ts';
import { boxed, slice, struct, usualForm, type Val } from '../val.ts';
import { foldBag } from './folds.ts';
import type { Scope } from './scope.ts';

export type CallExpr = Extract<Expr, { kind: 'call' }>;

/** Declares a function's implementation, and gives its name. */
export function implementationOf(code: Code, expr: CallExpr): { name: string; site: number } {
  const site = code.site(expr.span);
  const { origin } = expr.signature;
  if (origin) code.origins.add(origin.kind);
  const use = code.constant({ call: expr.call, origin });
  return { name: code.declare(`task.implementation(${use}, ${site})`, 'call'), site };
}

/** A call's arguments as one boxed tuple. */
export function argumentTuple(scope: Scope, { call, args, signature }: CallExpr): string {
  const values = args.map((arg) => asBoxed(scope.code, scope.value(arg)).value);
  return call.open && !signature.through ? `${values[0]} ?? []` : `[${values.join(', ')}]`;
}

export function emitCall(scope: Scope, expr: CallExpr): Val {
  const { code } = scope;
  const { convention } = expr.signature;
  const args = expr.args.map((arg) => scope.value(arg));
  if (convention.kind === 'aggregate') return foldBag(code, expr, args[0]);
  const { name, site } = implementationOf(code, expr);
  // An error or a warning from inside the call is reported at this site.
  const call = (values: readonly string[]): string => `(task.site = ${site}, ${name}(${values.join(', ')}))`;
  const anyNull = (vals: readonly Val[]): string => code.named(any(vals.map((val) => val.isNull)));

  if (convention.kind === 'batched') {
    return boxed(
      expr.type,
      code.const(`(task.site = ${site}, ${name}.add(${argumentTuple(scope, expr)}), ${name}.run()[0])`),
    );
  }
  if (convention.kind === 'boxed') {
    const values = args.map((arg) => asBoxed(code, arg).value);
    const open = `${values[0]} ?? []`;
    const openNull = `(${values[0]}?.includes(null) ?? true)`;
    const skipped = convention.nulls === 'pass' ? 'false' : expr.call.open ? openNull : anyNull(args);
    return boxed(expr.type, code.const(choose(skipped, 'null', call(expr.call.open ? [`...(${open})`] : values))));
  }
  const onSlices = (vals: readonly Val[]): string => call(vals.flatMap((val) => unboxedParts(code, val)));
  if (convention.kind === 'pieces') return piecesBag(code, expr.type, onSlices(args), anyNull(args));
  const apply = (vals: readonly Val[]): Val =>
    usualForm(expr.type) === 'slice'
      ? sliceFrom(code, expr.type, onSlices(vals), anyNull(vals), true)
      : boxed(expr.type, code.const(choose(anyNull(vals), 'null', onSlices(vals))));
  return convention.pairwise && args.length > 2 ? args.reduce((left, right) => apply([left, right])) : apply(args);
}

function unboxedParts(code: Code, given: Val): string[] {
  const val = given.type.kind === 'tuple' ? asBoxed(code, given) : asUsual(code, given);
  return val.form === 'slice' ? [val.start, val.end] : [val.value];
}

function piecesBag(code: Code, type: Type, call: string, isNull: string): Val {
  const first = code.const(choose(isNull, 'ZEROS >> 2', `${call} >> 2`));
  const end = code.const(choose(isNull, `${first} + 2`, 'scratch.end >> 2'));
  const tuple = tupleTypeOf(type);
  const each = (consume: (tuple: Val) => void): void => {
    const at = code.name('piece');
    code.block('loop', `for (let ${at} = ${first}; ${at} < ${end}; ${at} += 2)`, () => {
      const piece = (): Val =>
        slice(fieldType(tuple, 0), code.const(`i32[${at}]`), code.const(`i32[${at} + 1]`), isNull);
      consume(homed(code, struct(tuple, [code.lazy(() => homed(code, piece()))], isNull)));
    });
  };
  return { form: 'rows', type, isNull, each, size: choose(isNull, '0', `((${end} - ${first}) >> 1)`) };
}
