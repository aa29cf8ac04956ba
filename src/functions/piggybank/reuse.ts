import type { Call } from '../../values/signature.ts';
import type { Type } from '../../values/types.ts';
import { BUILTIN_SECTIONS } from '../builtin/index.ts';
import type { Binding, FunctionDefinition, FunctionTable } from '../definition.ts';
import { distance } from '../overloads.ts';

let builtins: FunctionTable | undefined;

function builtin(name: string): FunctionDefinition {
  builtins ??= Object.assign({}, ...BUILTIN_SECTIONS.map(({ functions }) => functions())) as FunctionTable;
  return builtins[name];
}

/** Piggybank's name for a function that later became a built-in. */
export function sameAs(name: string): FunctionDefinition {
  return {
    summary: `Does the same as the built-in ${name}.`,
    get forms(): readonly string[] {
      return builtin(name).forms;
    },
    bind: (call) => builtin(name).bind(call),
  };
}

/** One form of a function, which has a class of its own in Pig. */
export function formOf(name: string, definition: FunctionDefinition, types: readonly Type[]): FunctionDefinition {
  const bindTypes = (call: Call): Binding | undefined =>
    definition.bind({ ...call, args: types.map((type) => ({ type })) });
  return {
    summary: `Does the same as ${name}, for the type ${types[0].kind} only.`,
    get forms(): string[] {
      const returns = bindTypes({ name, options: [], args: [] })?.returns.type.kind;
      return [`(${types.map(({ kind }) => kind).join(', ')}) → ${returns}`];
    },
    bind: (call) =>
      call.args.length === types.length && call.args.every((arg, index) => distance(arg, types[index]) !== undefined)
        ? bindTypes(call)
        : undefined,
  };
}
