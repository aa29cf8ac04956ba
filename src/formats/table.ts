import { PigError } from '../diagnostics/diagnostic.ts';
import { closest } from '../diagnostics/suggest.ts';
import type { FormatUse } from '../values/signature.ts';
import { BINARY_FORMATS } from './binary/index.ts';
import { CONTAINER_FORMATS } from './containers/index.ts';
import type { FormatDefinition, FormatTable, Loader, Storer } from './definition.ts';
import { JSON_FORMATS } from './json/index.ts';
import { multiStorage } from './multi-storage.ts';
import { pigStorage, textLoader } from './pig-storage.ts';
import { ROWS_FORMAT, rowsFormat } from './rows/index.ts';
import { SQL_FORMATS } from './sql/index.ts';
import { TEXT_FORMATS } from './text/index.ts';

/** Every loader and storer. A short name finds the first class that has it. */
const FORMATS: FormatTable = {
  'org.apache.pig.builtin.PigStorage': pigStorage,
  'org.apache.pig.builtin.TextLoader': textLoader,
  'org.apache.pig.piggybank.storage.MultiStorage': multiStorage,
  ...JSON_FORMATS,
  ...BINARY_FORMATS,
  ...CONTAINER_FORMATS,
  ...TEXT_FORMATS,
  ...SQL_FORMATS,
};

const shortName = (name: string): string => name.slice(name.lastIndexOf('.') + 1);

export const formatClasses = (): string[] => Object.keys(FORMATS);

export const formatNames = (): string[] => formatClasses().map(shortName);

const fullName = (name: string): string | undefined =>
  Object.keys(FORMATS).find((full) => full === name || shortName(full) === name);

export const isBuiltInFormat = (name: string): boolean => name === ROWS_FORMAT || fullName(name) !== undefined;

function findFormat(name: string): FormatDefinition {
  // It is kept out of the table, so that no hint offers it.
  if (name === ROWS_FORMAT) return rowsFormat;
  const names = Object.keys(FORMATS);
  const found = fullName(name);
  if (found !== undefined) return FORMATS[found];
  const near = closest(shortName(name), names.map(shortName));
  throw new PigError('unknown-format', `the loader or storer '${name}' is unknown, or not supported yet`, {
    hint: near ? `did you mean '${near}'?` : `these are built in: ${names.map(shortName).join(', ')}`,
  });
}

export function builtInLoader({ name, options }: FormatUse): Loader {
  const loader = findFormat(name).loader?.(options);
  if (loader === undefined) throw new PigError('not-a-loader', `${shortName(name)} can store, but it cannot load`);
  return loader;
}

export function builtInStorer({ name, options }: FormatUse): Storer {
  const storer = findFormat(name).storer?.(options);
  if (storer === undefined) throw new PigError('not-a-storer', `${shortName(name)} can load, but it cannot store`);
  return storer;
}
