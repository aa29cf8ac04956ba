import { PigError } from '../../diagnostics/diagnostic.ts';
import { folderOf } from '../../fs/paths.ts';
import { type Channel, HostError } from '../../hosts/channel.ts';
import { ask } from '../../hosts/pool.ts';
import type { WireReader } from '../../hosts/wire-reader.ts';
import type { FormatUse, Origin } from '../../values/signature.ts';
import type { Dynamic, Tuple } from '../../values/value.ts';
import type { HostedFunction } from './origin.ts';

/** One LOAD or STORE through a class of a host. */
export interface FormatOrigin extends Origin, HostedFunction {
  readonly kind: 'hosted';
  readonly files: readonly string[];
  /** Tells it from other statements and other runs. It has the form of a Hadoop job's id. */
  readonly id: string;
  /** As the class has made it absolute. */
  readonly location: string;
  readonly base: string;
  readonly state: Dynamic;
}

let lastNumber = 0;

/** The origin of a statement that the host has not seen yet. */
export function newOrigin({ host, target, files }: HostedFunction, location: string, base: string): FormatOrigin {
  const all = [...host.files, ...files];
  const id = `job_local${Date.now()}${process.pid}_${String(++lastNumber).padStart(4, '0')}`;
  return { kind: 'hosted', files: all, host, target, id, location, base: folderOf(base), state: null };
}

/** What each request says of its statement. */
export function statementOf(
  { options }: FormatUse,
  { target, id, location, base, state }: FormatOrigin,
  properties: ReadonlyMap<string, string>,
): Tuple {
  return [target, options, id, location, base, properties, state];
}

/** Names the class in what it has thrown. */
export function blame({ name }: FormatUse, error: unknown, note?: string): unknown {
  if (!(error instanceof HostError) || error.diagnostic.code !== 'function-failed') return error;
  const { code, message, hint } = error.diagnostic;
  return new PigError(code, `${name} failed: ${message}`, {
    hint: [hint, note].filter(Boolean).join('\n') || undefined,
  });
}

/** A request from the main thread. */
export async function askFor(
  format: FormatUse,
  { host }: FormatOrigin,
  request: readonly Dynamic[],
  signal: AbortSignal,
): Promise<Dynamic[]> {
  try {
    return await ask(host, request, signal);
  } catch (error) {
    throw blame(format, error);
  }
}

/** A request from a task. */
export function requestFor(format: FormatUse, channel: Channel, request: readonly Dynamic[]): WireReader {
  try {
    return channel.request(request);
  } catch (error) {
    throw blame(format, error);
  }
}
