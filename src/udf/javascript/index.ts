import { PigError } from '../../diagnostics/diagnostic.ts';
export function bindModuleFunction(..._args: unknown[]): never {
  throw new PigError('not-supported', 'being written');
}
export function moduleLoader(..._args: unknown[]): never {
  throw new PigError('not-supported', 'being written');
}
export function moduleStorer(..._args: unknown[]): never {
  throw new PigError('not-supported', 'being written');
}
export function javaScriptModule(..._args: unknown[]): never {
  throw new PigError('not-supported', 'being written');
}
