import type { Implementation } from '../../functions/definition.ts';
import type { Call } from '../../values/signature.ts';
import { BYTEARRAY } from '../../values/types.ts';
import type { Value } from '../../values/value.ts';
import { callText, failure } from './failure.ts';
import type { Program } from './origin.ts';
import { type Style, toJavaScript, unconverted } from './to-javascript.ts';

export interface Callee {
  readonly name: string;
  readonly run: (...args: never[]) => unknown;
  readonly toResult: (result: unknown) => Value;
  /** How its arguments are given. */
  readonly style?: Style;
  /** Where it is written, if that is a registered file. */
  readonly program?: Program;
}

/** Calls a function on boxed values. Few arguments need no array, so V8 can inline the whole call in the rows' loop. */
export function caller(callee: Callee, { args, open }: Pick<Call, 'args' | 'open'>): Implementation {
  const { name, toResult, style, program } = callee;
  const run = callee.run as (...args: unknown[]) => unknown;
  const converters = args.map(({ type }) => toJavaScript(type, style));
  const [first, second, third] = converters;
  const extra = toJavaScript(BYTEARRAY, style);
  const argumentsOf = (values: readonly Value[]): unknown[] =>
    values.map((value, index) => (converters[index] ?? extra)(value));
  // The function may have changed what it was given.
  const failed = (error: unknown, values: readonly Value[]): Error =>
    failure(callText(name, argumentsOf(values)), error, program);

  switch (open ? undefined : args.length) {
    case 1:
      return (a: Value): Value => {
        try {
          return toResult(run(first(a)));
        } catch (error) {
          throw failed(error, [a]);
        }
      };
    case 2:
      return (a: Value, b: Value): Value => {
        try {
          return toResult(run(first(a), second(b)));
        } catch (error) {
          throw failed(error, [a, b]);
        }
      };
    case 3:
      return (a: Value, b: Value, c: Value): Value => {
        try {
          return toResult(run(first(a), second(b), third(c)));
        } catch (error) {
          throw failed(error, [a, b, c]);
        }
      };
    default: {
      const isPlain = !open && converters.every((convert) => convert === unconverted);
      return (...values: Value[]): Value => {
        try {
          return toResult(isPlain ? run(...values) : run(...argumentsOf(values)));
        } catch (error) {
          throw failed(error, values);
        }
      };
    }
  }
}
