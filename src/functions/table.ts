import { PigError } from '../diagnostics/diagnostic.ts';
import { closest } from '../diagnostics/suggest.ts';
import { describeType } from '../values/schema.ts';
import type { Call, Signature } from '../values/signature.ts';
import { BUILTIN_SECTIONS } from './builtin/index.ts';
import { DATETIME_SECTIONS } from './datetime/index.ts';
import { type Binding, BUILTIN, type FunctionDefinition, type FunctionTable, type Section } from './definition.ts';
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

/** Takes a class name, or the short name of a function of org.apache.pig.builtin. */
export function findFunction(name: string): FunctionDefinition | undefined {
  if (name.startsWith('$')) return entriesOf(operators).get(name);
  const dot = name.lastIndexOf('.');
  const wanted = dot < 0 ? BUILTIN : name.slice(0, dot);
  for (const { javaPackage, functions } of SECTIONS) {
    const found = javaPackage === wanted ? entriesOf(functions).get(name.slice(dot + 1)) : undefined;
    if (found) return found;
  }
  return undefined;
}

function unknownFunction(name: string, own: readonly string[]): PigError {
  const unknown = (hint: string | undefined): PigError =>
    new PigError('unknown-function', `there is no function '${name}'`, { hint });
  const mine = own.find((known) => known.endsWith(`.${name}`)) ?? closest(name, own);
  if (mine !== undefined) return unknown(`did you mean '${mine}'?`);
  const namespace = name.slice(0, name.lastIndexOf('.') + 1);
  const siblings = own.filter((known) => namespace !== '' && known.startsWith(namespace));
  if (siblings.length > 0) return unknown(`its script defines ${siblings.join(', ')}`);
  if (namespace !== '' && !name.startsWith('org.apache.pig.'))
    return unknown('REGISTER the jar or the script that has it');
  // Of two functions with one short name, the earlier section's is suggested.
  const callable = new Map<string, string>();
  for (const { javaPackage, functions } of SECTIONS.toReversed()) {
    for (const short of entriesOf(functions).keys())
      callable.set(short, javaPackage === BUILTIN ? short : `${javaPackage}.${short}`);
  }
  const short = name.slice(name.lastIndexOf('.') + 1);
  const near = callable.get(short) ?? callable.get(closest(short, [...callable.keys()]) ?? '');
  return unknown(near && `did you mean '${near}'?`);
}

/** A binding as plain data. */
export function signatureOf({ create: _, ...signature }: Binding): Signature {
  return signature;
}

/** `own` has the names of the user's functions, for a suggestion. */
export function bindFunction(call: Call, definition = findFunction(call.name), own: readonly string[] = []): Binding {
  if (definition === undefined) throw unknownFunction(call.name, own);
  const binding = definition.bind(call);
  if (binding !== undefined) return binding;
  const given = call.open ? 'a row with no schema' : `(${call.args.map((arg) => describeType(arg.type)).join(', ')})`;
  throw new PigError('wrong-arguments', `${call.name} cannot take ${given}`, {
    hint: `it takes ${definition.forms.join(', or ')}`,
  });
}
