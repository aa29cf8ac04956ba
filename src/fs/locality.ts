import { asLong } from './remote.ts';
import { reach, send } from './requests.ts';
import { serviceOf } from './urls.ts';

interface Stretch {
  readonly path: string;
  readonly start: number;
  readonly piece?: unknown;
}

/** The machines that hold the start of a task's input. */
export function preferredHosts(splits: readonly Stretch[]): string[] {
  const first = splits.at(0);
  if (first === undefined || first.piece !== undefined || serviceOf(first.path) !== 'hadoop') return [];
  const names = send(reach(first.path).channel, ['hosts', first.path, asLong(first.start)]);
  return names.flat().map(String);
}
