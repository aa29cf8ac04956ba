import { PigError } from '../diagnostics/diagnostic.ts';
import type { Span } from '../diagnostics/span.ts';

/** Stands for a null dimension, which keeps its rows apart from the totals. */
export const UNKNOWN_DIMENSION = 'unknown';
const MAX_DIMENSIONS = 20;

export function checkCubeSize(dimensions: number, span?: Span): void {
  if (dimensions <= MAX_DIMENSIONS) return;
  throw new PigError('too-many-dimensions', `a cube of ${dimensions} dimensions has too many combinations`, {
    span,
    hint: `use at most ${MAX_DIMENSIONS} dimensions, or ROLLUP`,
  });
}
