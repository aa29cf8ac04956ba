import { builtFile, load } from '../../../built.ts';
import { viewOf } from '../../../values/view.ts';

export const PARQUET_BUNDLE = 'parquet.cjs';

type Library = typeof import('./bundled.ts');

let loaded: Library | undefined;

export function library(): Library {
  loaded ??= load<Library>(builtFile(PARQUET_BUNDLE));
  return loaded;
}

export const zlib = (): typeof import('node:zlib') => load('node:zlib');

/** The form in which the library takes bytes. */
export function readerOf(bytes: Uint8Array): { view: DataView; offset: number } {
  return { view: viewOf(bytes), offset: 0 };
}
