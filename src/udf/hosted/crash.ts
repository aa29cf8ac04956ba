import { hostFile } from '../../built.ts';
import { PigError } from '../../diagnostics/diagnostic.ts';

/** A Python that crashes prints its whole stack, where the host's own frames bury the user's. */
export function withoutHostFrames(error: unknown): unknown {
  if (!(error instanceof PigError) || error.diagnostic.code !== 'child-failed') return error;
  const { code, message, hint } = error.diagnostic;
  const starts = [`File "${hostFile('python/')}`, 'File "<frozen '];
  const lines = hint?.split('\n').filter((line) => !starts.some((start) => line.trimStart().startsWith(start)));
  return new PigError(code, message, { hint: lines?.join('\n') });
}
