import type { FunctionDefinition } from '../../functions/definition.ts';
import { describeType } from '../../values/schema.ts';
import { parseSchema } from '../../values/schema-parser.ts';
import { type Field, tupleOf } from '../../values/types.ts';
import { caller } from './caller.ts';
import { fromJavaScript, type Style } from './values.ts';

export interface JavaScriptFunction {
  readonly name: string;
  /** A schema as text. Several fields mean a tuple. */
  readonly returns: string;
  readonly run: (...args: never[]) => unknown;
  /** How its arguments are given. */
  readonly style?: Style;
  /** See `Signature.volatile`. */
  readonly volatile?: boolean;
}

/** Nulls are passed to the function. Throws a `PigError` for a bad schema. */
export function javaScriptFunction(source: JavaScriptFunction): FunctionDefinition {
  const fields = parseSchema(source.returns);
  const returns: Field = fields.length === 1 ? fields[0] : { type: tupleOf(fields) };
  return {
    summary: 'A JavaScript function.',
    forms: [`(...) → ${describeType(returns.type)}`],
    bind: (call) => ({
      takes: call.args.map(({ type }) => type),
      returns,
      convention: { kind: 'boxed', nulls: 'pass' },
      volatile: source.volatile,
      create: () => caller({ ...source, toResult: fromJavaScript(returns.type) }, call),
    }),
  };
}
