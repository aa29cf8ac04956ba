import { PigError } from '../../diagnostics/diagnostic.ts';
import type { AggregateImplementation, Binding, Implementation, TaskContext } from '../../functions/definition.ts';
import type { Call, Origin } from '../../values/signature.ts';
import { bagOf, type Field, OPEN_TUPLE, type Type, tupleTypeOf } from '../../values/types.ts';
import type { Value } from '../../values/value.ts';
import { resultField } from '../results.ts';
import { type Callee, caller } from './caller.ts';
import { contained } from './containment.ts';
import { fromJavaScript } from './from-javascript.ts';
import { MODULE_STYLE, resultConverter } from './loose-values.ts';
import { asRole, instanceOf, type Member, schemaOf } from './members.ts';
import { Mismatch } from './mismatch.ts';
import type { Aggregate, Evaluator } from './module-types.ts';
import type { ModuleOrigin } from './origin.ts';

type Step = (...values: Value[]) => Value;

function bindScalar(call: Call, origin: ModuleOrigin, instance: Member, returns: Field): Binding {
  const { name } = call;
  const run: Callee['run'] =
    typeof instance === 'function'
      ? instance
      : asRole<Evaluator>(instance, name, 'a function', ['exec']).exec.bind(instance);
  return {
    takes: call.args.map(({ type }) => type),
    returns,
    convention: { kind: 'boxed', nulls: 'pass' },
    volatile: true,
    loose: true,
    create(context: TaskContext): Implementation {
      const toResult = resultConverter(name, returns, context);
      // Converting a result runs the user's code too, if it is a generator.
      return contained(
        origin.session,
        caller({ name, run, toResult, style: MODULE_STYLE, program: origin.program }, call),
      );
    },
  };
}

function bindAggregate(call: Call, origin: ModuleOrigin, instance: Member, returns: Field): Binding {
  const { name } = call;
  const user = asRole<Aggregate>(instance, name, 'an aggregate', ['start', 'merge']);
  const state = resultField(schemaOf(user, name, 'stateSchema')).type;
  const toState = fromJavaScript(state);
  const toMerged = (result: unknown): Value => {
    if (result === null || result === undefined) throw new Mismatch('a state', result);
    return toState(result);
  };
  const step = (method: 'start' | 'merge' | 'finish', takes: Type[], toResult: Callee['toResult']): Step => {
    const run = user[method]?.bind(user) ?? ((value: unknown): unknown => value);
    const style = method === 'start' ? MODULE_STYLE : undefined;
    const callee = { name: `${name}.${method}`, run, toResult, style, program: origin.program };
    return contained(origin.session, caller(callee, { args: takes.map((type) => ({ type })) })) as Step;
  };
  const bag = bagArgument(call);
  return {
    takes: [bag],
    returns,
    convention: { kind: 'aggregate', folds: [{ state, from: 'tuple' }] },
    loose: true,
    create: (context: TaskContext): AggregateImplementation => ({
      folds: [{ start: step('start', [tupleTypeOf(bag)], toState), merge: step('merge', [state, state], toMerged) }],
      finish: step('finish', [state], resultConverter(name, returns, context)),
    }),
  };
}

function bagArgument({ name, args }: Call): Type {
  const type = args.length === 1 ? args[0].type : undefined;
  if (type?.kind === 'bag') return type;
  if (type?.kind === 'bytearray') return bagOf(OPEN_TUPLE);
  throw new PigError('wrong-arguments', `${name} is an aggregate, so it takes one bag`, {
    hint: 'GROUP the rows first, and pass the bag or some of its fields',
  });
}

export function bindModuleFunction(call: Call, from: Origin): Binding {
  const origin = from as ModuleOrigin;
  const instance = instanceOf(call, origin);
  const returns = resultField(schemaOf(instance, call.name, 'outputSchema'));
  return (typeof instance.merge === 'function' ? bindAggregate : bindScalar)(call, origin, instance, returns);
}
