import { PigError } from '../diagnostics/diagnostic.ts';
import { closest } from '../diagnostics/suggest.ts';
import { describeType } from '../values/schema.ts';
import type { Call } from '../values/signature.ts';
import { BUILTIN_SECTIONS } from './builtin/index.ts';
import { DATETIME_SECTIONS } from './datetime/index.ts';
import type { Binding, FunctionDefinition, FunctionTable, Section } from './definition.ts';
import { operators } from './operators.ts';
import { PIGGYBANK_SECTIONS } from './piggybank/index.ts';

/** Every function. A section is built only when a name is not found in those before it. */
export const SECTIONS: readonly Section[] = [...BUILTIN_SECTIONS, ...DATETIME_SECTIONS, ...PIGGYBANK_SECTIONS];

const built = new Map<() => FunctionTable, Map<string, FunctionDefinition>>();

function entriesOf(functions: () => FunctionTable): Map<string, FunctionDefinition> {
  const entries = built.get(functions) ?? new Map(Object.entries(functions()));
  built.set(functions, entries);
  return entries;
}

/** Takes a short name or a class name. */
export function findFunction(name: string): FunctionDefinition | undefined {
  if (name.startsWith('$')) return entriesOf(operators).get(name);
  const dot = name.lastIndexOf('.');
  for (const { javaPackage, functions } of SECTIONS) {
    const found =
      dot < 0 || javaPackage === name.slice(0, dot) ? entriesOf(functions).get(name.slice(dot + 1)) : undefined;
    if (found) return found;
  }
  return undefined;
}

export function bindFunction(call: Call): Binding {
  const definition = findFunction(call.name);
  if (definition === undefined) {
    const near = closest(
      call.name,
      SECTIONS.flatMap(({ functions }) => [...entriesOf(functions).keys()]),
    );
    throw new PigError('unknown-function', `there is no function '${call.name}'`, {
      hint: near && `did you mean '${near}'?`,
    });
  }
  const binding = definition.bind(call);
  if (binding !== undefined) return binding;
  const given = call.open ? 'a row with no schema' : `(${call.args.map((arg) => describeType(arg.type)).join(', ')})`;
  throw new PigError('wrong-arguments', `${call.name} cannot take ${given}`, {
    hint: `it takes ${definition.forms.join(', or ')}`,
  });
}
