import { loaderFor } from '../catalog.ts';
import { type Diagnostic, PigError } from '../diagnostics/diagnostic.ts';
import { isServerFailure } from '../fs/errors.ts';
import type { InputFile } from '../fs/file-system.ts';
import { listInputFiles, locationsIn, mayReadFrom } from '../fs/locations.ts';
import { exists } from '../fs/operations.ts';
import { removeAbandonedRemotely } from '../fs/remote-output.ts';
import { outputExists, removeAbandonedStaging } from '../fs/staged-output.ts';
import { dirname, isRemote } from '../fs/urls.ts';
import type { Load } from '../plan/nodes.ts';
import { diagnosticOf, ScriptFailure } from './failure.ts';
import type { PendingStore, Producers } from './schedule.ts';
import type { Workspace } from './workspace.ts';

const listsItself = ({ format }: Load): boolean => format.origin !== undefined && loaderFor(format).list !== undefined;

export function reads(load: Load, store: PendingStore): boolean {
  // A user's storer that is not staged may still write what a LOAD of the same location reads.
  if (store.publish) return store.output.target?.format.origin !== undefined && load.location === store.location;
  try {
    return mayReadFrom(load.location, load.base, store.path);
  } catch (error) {
    if (error instanceof PigError && listsItself(load)) return false;
    throw error;
  }
}

function placed(error: unknown, load: Load): PigError {
  const { code, message, span, hint } = diagnosticOf(error, load.span);
  return new PigError(code, message, { span, hint });
}

/** The files of a LOAD as they are now. A loader that lists its own input may need none. */
export function filesOf(load: Load): InputFile[] {
  try {
    return listInputFiles(load.location, load.base);
  } catch (error) {
    if (error instanceof PigError && listsItself(load)) return [];
    throw placed(error, load);
  }
}

/** Replaces the files of each LOAD whose loader lists its own input. */
export async function withOwnInputs(
  files: ReadonlyMap<Load, readonly InputFile[]>,
  properties: ReadonlyMap<string, string>,
  signal: AbortSignal,
): Promise<Map<Load, readonly InputFile[]>> {
  const inputs = new Map(files);
  for (const load of [...files.keys()].filter(listsItself)) {
    try {
      inputs.set(load, (await loaderFor(load.format).list?.(properties, signal)) ?? []);
    } catch (error) {
      throw placed(error, load);
    }
  }
  return inputs;
}

/** Reports every STORE whose path is taken. */
export function checkOutputs(stores: readonly PendingStore[], workspace: Workspace): void {
  const local = stores.filter(({ path }) => !isRemote(path));
  for (const folder of new Set(local.map(({ path }) => dirname(path)))) removeAbandonedStaging(folder);
  const problems: Diagnostic[] = [];
  const taken = new Set<string>();
  for (const { path, location, overwrites, publish, output } of stores) {
    if (publish) continue;
    try {
      if (isRemote(path)) removeAbandonedRemotely(path);
      if (overwrites) workspace.checkRemovable(path);
      else if (exists(path)) throw outputExists(location);
      else if (taken.has(path)) throw new PigError('output-exists', `an earlier STORE also writes '${location}'`);
    } catch (error) {
      if (isServerFailure(error)) throw new ScriptFailure('job', [diagnosticOf(error, output.span)]);
      problems.push(diagnosticOf(error, output.span));
    }
    taken.add(path);
  }
  if (problems.length > 0) throw new ScriptFailure('script', problems);
}

export interface CheckedInputs {
  readonly producers: Producers;
  /** For the LOADs that wait for no STORE. */
  readonly files: Map<Load, readonly InputFile[]>;
}

/** A LOAD reads what the STOREs before its first use write. Where it finds nothing, it waits for later ones too. */
function sourcesOf(
  load: Load,
  earlier: readonly PendingStore[],
  later: readonly PendingStore[],
): { producers: PendingStore[]; files: InputFile[] } {
  // Such a loader's location may have commas of its own.
  const locations = listsItself(load) ? [load.location] : locationsIn(load.location);
  const parts = locations.map((location) => {
    const part = { ...load, location };
    const producers = earlier.filter((store) => reads(part, store));
    try {
      return { producers, files: producers.length > 0 ? [] : listInputFiles(location, load.base) };
    } catch (error) {
      if (isServerFailure(error) && !listsItself(load)) throw error;
      const late = later.filter((store) => !store.loads.includes(load) && reads(part, store));
      if (late.length === 0 && !listsItself(load)) throw error;
      return { producers: late, files: [] };
    }
  });
  return { producers: parts.flatMap((part) => part.producers), files: parts.flatMap((part) => part.files) };
}

/** Reports every input that neither exists nor is written by the batch. */
export function checkInputs(stores: readonly PendingStore[]): CheckedInputs {
  const producers = new Map<Load, readonly PendingStore[]>();
  const files = new Map<Load, readonly InputFile[]>();
  const problems: Diagnostic[] = [];
  for (const [index, store] of stores.entries()) {
    for (const load of store.loads) {
      if (producers.has(load)) continue;
      producers.set(load, []);
      try {
        const sources = sourcesOf(load, stores.slice(0, index), stores.slice(index + 1));
        if (sources.producers.length > 0) producers.set(load, sources.producers);
        else files.set(load, sources.files);
      } catch (error) {
        problems.push(diagnosticOf(error, load.span));
        if (isServerFailure(error)) throw new ScriptFailure('job', problems);
      }
    }
  }
  if (problems.length > 0) throw new ScriptFailure('job', problems);
  return { producers, files };
}
