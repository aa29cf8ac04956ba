import type { FunctionDefinition } from '../functions/definition.ts';
import type { Origin } from '../values/signature.ts';

/** Functions that exist only as objects of this thread. A stage is plain data, so it names one by a number. */
const closures = new Map<number, FunctionDefinition>();
let lastId = 0;

export type ClosureOrigin = Extract<Origin, { kind: 'closure' }>;

export function keepClosure(definition: FunctionDefinition): ClosureOrigin {
  closures.set(++lastId, definition);
  return { kind: 'closure', id: lastId };
}

export function closureAt({ id }: ClosureOrigin): FunctionDefinition {
  const definition = closures.get(id);
  if (definition === undefined) throw new Error('a function was called away from the thread that holds it');
  return definition;
}

export function dropClosure({ id }: ClosureOrigin): void {
  closures.delete(id);
}
