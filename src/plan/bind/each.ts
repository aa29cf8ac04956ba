import { PigError } from '../../diagnostics/diagnostic.ts';
import { MAX_ERRORS } from '../../syntax/limits.ts';

/** Binds parts that do not depend on each other. The error of the first that fails carries those of the others. */
export async function bindEach<Part, Bound>(
  parts: readonly Part[],
  bind: (part: Part) => Promise<Bound>,
): Promise<Bound[]> {
  const bound: Bound[] = [];
  const errors = new Set<PigError>();
  for (const part of parts) {
    try {
      bound.push(await bind(part));
    } catch (error) {
      if (!(error instanceof PigError)) throw error;
      if (errors.add(error).size >= MAX_ERRORS) break;
    }
  }
  const [first] = errors;
  if (!first) return bound;
  throw errors.size === 1 ? first : PigError.of([...errors].flatMap(({ diagnostics }) => diagnostics));
}
