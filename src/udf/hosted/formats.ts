import { PigError } from '../../diagnostics/diagnostic.ts';
export function hostedLoader(..._args: unknown[]): never {
  throw new PigError('not-supported', 'being written');
}
export function hostedStorer(..._args: unknown[]): never {
  throw new PigError('not-supported', 'being written');
}
