import type { Environment, Stage, Task } from '../../compile/stage.ts';
import { PigError } from '../../diagnostics/diagnostic.ts';
import { currentConnections } from '../../fs/connections.ts';
import { type Service, serviceOf } from '../../fs/urls.ts';
import type { Host } from '../../hosts/channel.ts';

/** The paths that a stage's constants name, and the arguments of DEFINE and USING, which may name some too. */
function gather(value: unknown, paths: string[], options: string[]): void {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return;
  for (const [key, part] of Object.entries(value)) {
    if (key === 'options' && Array.isArray(part)) for (const option of part) options.push(String(option));
    else if ((key === 'path' || key === 'folder') && typeof part === 'string') paths.push(part);
    else if (key !== 'firstFile') gather(part, paths, options);
  }
}

/** The hosts of the remote files that a stage's tasks may touch, if there are any. */
function fileHostsOf(stage: Stage, tasks: readonly Task[]): Environment['fileHosts'] {
  const paths = tasks.flatMap(({ splits }) => splits.flatMap(({ path, piece }) => (piece === undefined ? path : [])));
  const first = stage.input?.firstFile;
  if (first !== undefined && paths.length > 0) paths.push(first.path);
  const options: string[] = [];
  gather([stage.constants, stage.stores, stage.input?.format], paths, options);
  const needed = new Set(paths.map(serviceOf));
  const possible = options.flatMap((option) => [stage.environment.base, ...option.split(/[\s"',]+/)]).map(serviceOf);
  const hosts: Partial<Record<Service, Host>> = {};
  for (const service of new Set([...needed, ...possible])) {
    try {
      if (service !== undefined) hosts[service] = currentConnections()?.hostOf(service);
    } catch (error) {
      // An argument that looks like a path need not be read as one.
      if (needed.has(service) || !(error instanceof PigError)) throw error;
    }
  }
  return Object.keys(hosts).length > 0 ? hosts : undefined;
}

/** A wait for a server must not be cut off and run again, so a stage with remote files stays off the main thread. */
export function withFileHosts(stage: Stage, tasks: readonly Task[]): Stage {
  const fileHosts = fileHostsOf(stage, tasks);
  if (fileHosts === undefined) return stage;
  return { ...stage, thread: stage.thread ?? 'worker', environment: { ...stage.environment, fileHosts } };
}
