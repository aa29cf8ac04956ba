// The library. docs/library.md shows all of it.
export { TrotterError } from './library/error.ts';
export { Pig } from './library/pig.ts';
export type * from './library/types.ts';
export type * from './udf/javascript/module-types.ts';
