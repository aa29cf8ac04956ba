import { PigError } from '../../diagnostics/diagnostic.ts';
export function pythonScript(..._args: unknown[]): never {
  throw new PigError('not-supported', 'being written');
}
