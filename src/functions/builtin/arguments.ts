import { PigError } from '../../diagnostics/diagnostic.ts';
import { toDynamic } from '../../values/dynamic.ts';
import type { Call } from '../../values/signature.ts';
import { type Type, unnamedTuple } from '../../values/types.ts';
import type { Tuple, Value } from '../../values/value.ts';
import type { Implementation, TaskContext } from '../definition.ts';

/** Makes each argument of a call tell its type. */
export function dynamicArguments(takes: readonly Type[]): (args: Tuple) => Tuple {
  return toDynamic(unnamedTuple(takes)) as (args: Tuple) => Tuple;
}

/** Remembers the last answer, since an argument such as a pattern is nearly always the same from row to row. */
export function byLast<Key, Made>(make: (key: Key) => Made): (key: Key) => Made {
  let last: { key: Key; made: Made } | undefined;
  return (key) => {
    if (last === undefined || last.key !== key) last = { key, made: make(key) };
    return last.made;
  };
}

/** A constructor argument, read as Java's `Boolean.valueOf` does. */
export function flagOption(call: Call, index: number, absent: boolean): boolean {
  return index < call.options.length ? call.options[index].toLowerCase() === 'true' : absent;
}

export function badOptions({ name, options }: Call, example: string): PigError {
  const given = options.map((option) => `'${option}'`).join(', ');
  return new PigError('bad-options', `${name} cannot be defined with (${given})`, {
    hint: `write DEFINE name ${example};`,
  });
}

/** The `create` of a function whose arguments must tell their types. */
export function onDynamic(
  run: Implementation,
): (context: TaskContext, call: Call, takes: readonly Type[]) => Implementation {
  return (_, __, takes) => {
    const prepare = dynamicArguments(takes);
    return (...args: Value[]): Value => run(...(prepare(args) as never[]));
  };
}
