import type { FunctionDefinition } from '../functions/definition.ts';
import type { Origin } from '../values/signature.ts';
import { type ClosureOrigin, dropClosure, keepClosure } from './closures.ts';

/** The users' code that one session knows. */
export class Registry {
  private readonly origins = new Map<string, Origin>();
  /** A plan may still call one whose name has been given to another. */
  private readonly closures: ClosureOrigin[] = [];

  addClosure(name: string, definition: FunctionDefinition): void {
    const origin = keepClosure(definition);
    this.closures.push(origin);
    this.origins.set(name, origin);
  }

  originOf(name: string): Origin | undefined {
    return this.origins.get(name);
  }

  names(): string[] {
    return [...this.origins.keys()];
  }

  close(): void {
    for (const origin of this.closures.splice(0)) dropClosure(origin);
  }
}
