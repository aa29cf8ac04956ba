import { PigError } from '../../diagnostics/diagnostic.ts';
import type { Command } from '../../syntax/ast.ts';
import { setDefaultZone } from '../../values/zone.ts';
import type { Workspace } from '../workspace.ts';

/** Refuses a bad value for the few properties that Pig checks. */
export function checkProperty(key: string, value: string): void {
  if (key === 'debug' && value !== 'on' && value !== 'off') {
    throw new PigError('bad-property', `debug must be 'on' or 'off', not '${value}'`);
  }
  if (key === 'default_parallel' && !/^[-+]?\d{1,9}$/.test(value)) {
    throw new PigError('bad-property', `default_parallel must be a whole number, not '${value}'`);
  }
}

/** Constants are worked out on this thread, before any task starts, and they need the zone too. */
export function useDefaultZone({ properties }: Workspace): void {
  setDefaultZone(properties.get('pig.datetime.default.tz'));
}

export async function runSet({ key, value }: Extract<Command, { kind: 'set' }>, workspace: Workspace): Promise<void> {
  const { properties } = workspace;
  if (key !== undefined && value !== undefined) {
    checkProperty(key, value);
    properties.set(key, value);
    useDefaultZone(workspace);
    return;
  }
  for (const name of key === undefined ? [...properties.keys()].sort() : [key]) {
    const line = properties.has(name) ? `${name}=${properties.get(name)}` : `${name} is not defined`;
    await workspace.print(name.startsWith('fs.') ? workspace.secrets.hide(line) : line);
  }
}
