import { PigError } from '../diagnostics/diagnostic.ts';
import type { Secrets } from '../diagnostics/secrets.ts';
import type { Source } from '../diagnostics/span.ts';
import type { Resources } from '../driver/job-types.ts';
import { MB } from '../runtime/heap.ts';
import { bindText } from '../syntax/bound-text.ts';
import { shown } from '../udf/javascript/values.ts';
import type { Params, PigOptions } from './types.ts';

const NAME = /^_*[a-z]\w*$/i;
const PLAIN_TYPES = ['string', 'number', 'bigint', 'boolean'];

export function checkArgument(isGood: boolean, expected: string, value: unknown): void {
  if (!isGood) throw new PigError('bad-argument', `expected ${expected}, but got ${shown(value)}`);
}

export function checkName(name: string, of: string): void {
  checkArgument(typeof name === 'string' && NAME.test(name), `the name of ${of} (letters, digits and _)`, name);
}

export function textOf(value: unknown, what: string): string {
  checkArgument(PLAIN_TYPES.includes(typeof value), `a string, a number or a boolean for ${what}`, value);
  return String(value);
}

/** A script that sets the parameters. */
export function declarations(params: Params, secrets: Secrets): Source {
  const lines = Object.entries(params).map(([name, value]) => {
    checkName(name, 'a parameter');
    const text = textOf(value, `the parameter '${name}'`);
    secrets.note(`${name}=${text}`);
    return `%declare ${name} '${typeof value === 'string' ? bindText(text) : text}'\n`;
  });
  return { name: 'params', text: lines.join('') };
}

export function resourcesOf({ threads, memory }: PigOptions): Resources {
  const isAtLeast = (value: number | undefined, least: number): boolean =>
    value === undefined || (Number.isSafeInteger(value) && value >= least);
  checkArgument(isAtLeast(threads, 1), 'a whole number of threads, from 1', threads);
  checkArgument(isAtLeast(memory, MB), `a memory budget of at least ${MB} bytes`, memory);
  return { threads, memory };
}
