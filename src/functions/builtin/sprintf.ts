import type { Call } from '../../values/signature.ts';
import { CHARARRAY, type Type } from '../../values/types.ts';
import type { Value } from '../../values/value.ts';
import type { FunctionDefinition, FunctionTable, Implementation, TaskContext } from '../definition.ts';
import { anyOf, scalar } from '../overloads.ts';
import { byLast, dynamicArguments } from './arguments.ts';
import { javaFormatter } from './java-format.ts';
import { javaText } from './java-objects.ts';

function create(_: TaskContext, __: Call, takes: readonly Type[]): Implementation {
  const formatter = byLast(javaFormatter);
  const prepare = dynamicArguments(takes.slice(1));
  return (format: Value, ...values: Value[]): string => formatter(javaText(format))(prepare(values));
}

/** `*` of a row with no schema hides which argument is the format. */
function ofOpenRow(): FunctionDefinition {
  const { bind } = scalar('', { takes: { value: 'any' }, repeats: true, returns: CHARARRAY, create });
  return { summary: '', forms: [], bind: (call) => (call.open ? bind(call) : undefined) };
}

export const sprintf = (): FunctionTable => ({
  SPRINTF: anyOf(
    "Formats values as Java's `String.format` does. If any is null, so is the result.",
    scalar(
      '',
      { takes: { format: CHARARRAY }, returns: CHARARRAY, create },
      { takes: { format: CHARARRAY, value: 'any' }, repeats: true, returns: CHARARRAY, create },
    ),
    ofOpenRow(),
  ),
});
