import type { Binding, FunctionDefinition } from '../functions/definition.ts';
import { bindFunction, signatureOf } from '../functions/table.ts';
import type { Call, Origin } from '../values/signature.ts';
import type { UserEntry } from './registry.ts';

/** Functions that exist only as objects of this thread. A stage is plain data, so it names one by a number. */
const closures = new Map<number, FunctionDefinition>();
let lastId = 0;

export interface ClosureOrigin extends Origin {
  readonly kind: 'closure';
  readonly id: number;
}

export function keepClosure(definition: FunctionDefinition): ClosureOrigin {
  closures.set(++lastId, definition);
  return { kind: 'closure', id: lastId };
}

export function bindClosure(call: Call, { id }: ClosureOrigin): Binding {
  const definition = closures.get(id);
  if (definition === undefined) throw new Error('a function was called away from the thread that holds it');
  return bindFunction(call, definition);
}

export function closureFunction(origin: ClosureOrigin): UserEntry {
  return { signature: async (call) => ({ ...signatureOf(bindClosure(call, origin)), origin }) };
}

export function dropClosure({ id }: ClosureOrigin): void {
  closures.delete(id);
}
