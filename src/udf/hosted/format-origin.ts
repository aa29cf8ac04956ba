import type { FormatUse, Origin } from '../../values/signature.ts';
import type { Dynamic, Tuple } from '../../values/value.ts';
import type { HostedFunction } from './origin.ts';

/** One LOAD or STORE through a class of a host. */
export interface FormatOrigin extends Origin, HostedFunction {
  readonly kind: 'hosted';
  readonly files: readonly string[];
  /** Tells it from the session's other statements. */
  readonly number: number;
  /** As the class has made it absolute. */
  readonly location: string;
  readonly base: string;
  readonly state: Dynamic;
}

let lastNumber = 0;

/** The origin of a statement that the host has not seen yet. */
export function newOrigin({ host, target, files }: HostedFunction, location: string, base: string): FormatOrigin {
  const all = [...host.files, ...files];
  return { kind: 'hosted', files: all, host, target, number: ++lastNumber, location, base, state: null };
}

/** What each request says of its statement. */
export function statementOf(
  { options }: FormatUse,
  { target, number, location, base, state }: FormatOrigin,
  properties: ReadonlyMap<string, string>,
): Tuple {
  return [target, options, number, location, base, properties, state];
}
