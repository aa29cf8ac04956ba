import { PigError } from '../diagnostics/diagnostic.ts';
import { describeType, isNumeric } from '../values/schema.ts';
import type { Argument, Call, Convention } from '../values/signature.ts';
import { BYTEARRAY, type Field, type Type } from '../values/types.ts';
import type { Binding, FunctionDefinition, Implementation, TaskContext } from './definition.ts';

/**
 * A simple type takes arguments that Pig would cast to it unasked. The name of a kind takes any type of that kind as it
 * is, and `any` takes anything as it is.
 */
export type Parameter = Type | 'any' | 'tuple' | 'bag' | 'map';

/** One way to call a function. */
export type Overload = {
  readonly takes: Readonly<Record<string, Parameter>>;
  /** The last parameter may be given any number of times, at least once. */
  readonly repeats?: boolean;
  /** `shown` is for the manual, where the result depends on the call. */
  readonly returns: Type | { readonly shown: string; field(call: Call, takes: readonly Type[]): Field };
  /** The default is boxed values, with null for a null argument. */
  readonly convention?: Convention;
  readonly volatile?: boolean;
} & (
  | { readonly run: Implementation }
  | { create(context: TaskContext, call: Call, takes: readonly Type[]): Implementation }
);

export const TAKES_NULLS: Convention = { kind: 'boxed', nulls: 'pass' };
export const ON_SLICES: Convention = { kind: 'slices' };

const OPEN_TYPES: Readonly<Record<string, Type>> = {
  any: BYTEARRAY,
  tuple: { kind: 'tuple' },
  bag: { kind: 'bag', tuple: { kind: 'tuple' } },
  map: { kind: 'map', value: BYTEARRAY },
};
const WIDENING: readonly Type['kind'][] = ['int', 'long', 'float', 'double', 'biginteger', 'bigdecimal'];
/** More than any widening. */
const UNTYPED_COST = 10;

/** How far an argument is from a parameter, or undefined if it cannot be passed. */
export function distance({ type, literal }: Argument, parameter: Parameter): number | undefined {
  const kind = typeof parameter === 'string' ? parameter : parameter.kind;
  if (kind === 'any' || kind === type.kind || literal === null) return 0;
  if (type.kind === 'bytearray') return UNTYPED_COST;
  const from = WIDENING.indexOf(type.kind);
  const steps = WIDENING.indexOf(kind) - from;
  const losesFraction = kind === 'biginteger' && from > WIDENING.indexOf('long');
  return from >= 0 && steps > 0 && !losesFraction ? steps : undefined;
}

function typeTaken(argument: Argument | undefined, parameter: Parameter): Type {
  if (typeof parameter !== 'string') return parameter;
  return argument && (parameter === 'any' || parameter === argument.type.kind) ? argument.type : OPEN_TYPES[parameter];
}

function fit(overload: Overload, call: Call): { cost: number; takes: Type[] } | undefined {
  const parameters = Object.values(overload.takes);
  const { args } = call;
  if (call.open)
    return overload.repeats && parameters.every((one) => one === 'any') ? { cost: 0, takes: [] } : undefined;
  if (overload.repeats ? args.length < parameters.length : args.length !== parameters.length) return undefined;
  const parameterAt = (index: number): Parameter => parameters[Math.min(index, parameters.length - 1)];
  const cost = args.reduce((sum, arg, index) => sum + (distance(arg, parameterAt(index)) ?? Number.NaN), 0);
  return Number.isNaN(cost) ? undefined : { cost, takes: args.map((arg, index) => typeTaken(arg, parameterAt(index))) };
}

function describe({ takes, repeats, returns }: Overload): string {
  const show = (parameter: Parameter): string => (typeof parameter === 'string' ? parameter : describeType(parameter));
  const parameters = Object.entries(takes).map(([name, parameter]) => `${name}: ${show(parameter)}`);
  return `(${parameters.join(', ')}${repeats ? ', ...' : ''}) → ${'shown' in returns ? returns.shown : describeType(returns)}`;
}

/** Pig does not guess which of two forms an untyped argument is meant for. Of two numeric forms, the first is taken. */
function refuseAmbiguity({ name, args }: Call, first: readonly Type[], second: readonly Type[]): void {
  for (const [index, { type, literal }] of args.entries()) {
    const choices = [first[index], second[index]];
    if (
      type.kind !== 'bytearray' ||
      literal === null ||
      choices[0].kind === choices[1].kind ||
      choices.every(isNumeric)
    )
      continue;
    const casts = choices.map((choice) => `(${describeType(choice)})`).join(' or ');
    throw new PigError(
      'wrong-arguments',
      `${name} has several forms, and its argument ${index + 1} has no type to choose by`,
      {
        hint: `cast it with ${casts}`,
      },
    );
  }
}

/** A function of one row's values. The nearest overload is called, and of equally near ones the first. */
export function scalar(summary: string, ...overloads: Overload[]): FunctionDefinition {
  return {
    summary,
    get forms(): string[] {
      return overloads.map(describe);
    },
    bind(call: Call): Binding | undefined {
      const fits = overloads.flatMap((overload) =>
        [fit(overload, call) ?? []].flat().map((found) => ({ overload, ...found })),
      );
      const [best, second] = fits.sort((left, right) => left.cost - right.cost);
      if (best === undefined) return undefined;
      if (second?.cost === best.cost) refuseAmbiguity(call, best.takes, second.takes);
      const { overload, takes } = best;
      return {
        takes,
        returns: 'shown' in overload.returns ? overload.returns.field(call, takes) : { type: overload.returns },
        convention: overload.convention ?? { kind: 'boxed', nulls: 'propagate' },
        volatile: overload.volatile,
        create: (context) => ('run' in overload ? overload.run : overload.create(context, call, takes)),
      };
    },
  };
}

/** One function with the forms of several, which are tried in turn. */
export function anyOf(summary: string, ...definitions: FunctionDefinition[]): FunctionDefinition {
  return {
    summary,
    get forms(): string[] {
      return definitions.flatMap((definition) => definition.forms);
    },
    bind: (call) => definitions.reduce<Binding | undefined>((found, one) => found ?? one.bind(call), undefined),
  };
}
