import { ask } from '../../hosts/pool.ts';
import type { Tuple } from '../../values/value.ts';
import type { UserEntry } from '../registry.ts';
import type { Setting } from '../setting.ts';
import { bindHosted } from './bind.ts';
import { withoutHostFrames } from './crash.ts';
import type { HostedFunction } from './origin.ts';

/** The functions of a script that a host runs. Each one's target is the script's with its name added. */
export async function hostedScript(
  { host, target: script, files }: HostedFunction,
  { properties, signal }: Setting,
): Promise<Map<string, UserEntry>> {
  const [names] = await ask(host, ['names', script, properties], signal).catch((error: unknown) => {
    throw withoutHostFrames(error);
  });
  const entryOf = (name: string): UserEntry => ({
    signature: (call, setting) => bindHosted({ host, files, target: [...script, name] }, call, setting),
  });
  return new Map((names as Tuple).map((name) => [String(name), entryOf(String(name))]));
}
