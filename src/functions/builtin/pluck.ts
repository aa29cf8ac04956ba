import { PigError } from '../../diagnostics/diagnostic.ts';
import type { Call } from '../../values/signature.ts';
import { type Field, tupleOf } from '../../values/types.ts';
import type { Tuple, Value } from '../../values/value.ts';
import type { FunctionTable } from '../definition.ts';
import { scalar, TAKES_NULLS } from '../overloads.ts';
import { matcherFor } from '../regex/index.ts';
import { badOptions, flagOption } from './arguments.ts';
import { computed } from './results.ts';

function positions(call: Call): number[] {
  const [prefix] = call.options;
  if (prefix === undefined) throw badOptions(call, "PluckTuple('prefix')");
  if (call.open)
    throw new PigError('schema-needed', 'PluckTuple needs a row with a schema', { hint: 'name its fields with AS' });
  const matches = matcherFor(prefix, 'field');
  const wanted = flagOption(call, 1, true);
  return call.args.flatMap(({ name = '' }, index) =>
    (name.startsWith(prefix) || matches(name)) === wanted ? [index] : [],
  );
}

function field(call: Call): Field {
  const fields = positions(call).map((index) => ({ name: call.args[index].name, type: call.args[index].type }));
  return { name: 'plucked', type: tupleOf(fields) };
}

export const pluck = (): FunctionTable => ({
  PluckTuple: scalar(
    "Keeps the fields whose names start with or match the text given in DEFINE. `PluckTuple('a::', 'false')` keeps the others.",
    {
      takes: { field: 'any' },
      repeats: true,
      returns: computed('tuple', field),
      convention: TAKES_NULLS,
      create(_, call) {
        const kept = positions(call);
        return (...values: Value[]): Tuple => kept.map((index) => values[index]);
      },
    },
  ),
});
