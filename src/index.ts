// The library. docs/library.md shows all of it.
export { TrotterError } from './library/error.ts';
export type * from './library/module-types.ts';
export { Pig } from './library/pig.ts';
export type * from './library/types.ts';
