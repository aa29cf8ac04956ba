import { PigError } from '../../diagnostics/diagnostic.ts';
import type { FunctionDefinition, Implementation } from '../../functions/definition.ts';
import { describeType } from '../../values/schema.ts';
import { parseSchema } from '../../values/schema-parser.ts';
import type { Call } from '../../values/signature.ts';
import { BYTEARRAY, type Field, tupleOf } from '../../values/types.ts';
import type { Value } from '../../values/value.ts';
import { fromJavaScript, Mismatch, type Style, shown, toJavaScript } from './values.ts';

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
      create: () => implement(source, call, returns),
    }),
  };
}

function implement({ name, run, style }: JavaScriptFunction, call: Call, returns: Field): Implementation {
  const converters = call.args.map(({ type }) => toJavaScript(type, style));
  const extra = toJavaScript(BYTEARRAY, style);
  const argumentsOf = (values: readonly Value[]): never[] =>
    values.map((value, index) => (converters[index] ?? extra)(value) as never);
  const toResult = fromJavaScript(returns.type);
  return (...values: Value[]): Value => {
    const args = argumentsOf(values);
    let result: unknown;
    try {
      result = run(...args);
      return toResult(result);
    } catch (error) {
      // The function may have changed what it was given.
      throw failure(`${name}(${argumentsOf(values).map(shown).join(', ')})`, error, result);
    }
  };
}

function failure(call: string, error: unknown, result: unknown): PigError {
  if (result instanceof Promise) {
    // Nothing waits for it, and a rejection that nothing handles would end the process.
    result.catch(() => {});
    return new PigError('bad-result', `${call} returned a promise`, { hint: 'a function cannot be asynchronous' });
  }
  if (error instanceof Mismatch) {
    return new PigError('bad-result', error.describe(`the result of ${call}`), {
      hint: 'return a value of the declared type, or declare another',
    });
  }
  return new PigError('function-failed', `${call} threw ${error instanceof Error ? String(error) : shown(error)}`);
}
