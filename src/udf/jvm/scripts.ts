import { PigError } from '../../diagnostics/diagnostic.ts';
export function jvmScript(..._args: unknown[]): never {
  throw new PigError('not-supported', 'being written');
}
