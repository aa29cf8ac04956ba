import { dirname } from 'node:path';
import { type Diagnostic, PigError } from '../diagnostics/diagnostic.ts';
import type { InputFile } from '../fs/file-system.ts';
import { listInputFiles, locationsIn, mayReadFrom } from '../fs/locations.ts';
import { exists } from '../fs/operations.ts';
import { outputExists, removeAbandonedStaging } from '../fs/staged-output.ts';
import type { Load } from '../plan/nodes.ts';
import { diagnosticOf, ScriptFailure } from './failure.ts';
import type { PendingStore, Producers } from './schedule.ts';
import type { Workspace } from './workspace.ts';

export function reads(load: Load, store: PendingStore): boolean {
  return !store.publish && mayReadFrom(load.location, load.base, store.path);
}

/** The files of a LOAD as they are now. */
export function filesOf(load: Load): InputFile[] {
  try {
    return listInputFiles(load.location, load.base);
  } catch (error) {
    const { code, message, span, hint } = diagnosticOf(error, load.span);
    throw new PigError(code, message, { span, hint });
  }
}

/** Reports every STORE whose path is taken. */
export function checkOutputs(stores: readonly PendingStore[], workspace: Workspace): void {
  for (const folder of new Set(stores.map(({ path }) => dirname(path)))) removeAbandonedStaging(folder);
  const problems: Diagnostic[] = [];
  const taken = new Set<string>();
  for (const { path, location, overwrites, publish, output } of stores) {
    if (publish) continue;
    try {
      if (overwrites) workspace.checkRemovable(path);
      else if (exists(path)) throw outputExists(location);
      else if (taken.has(path)) throw new PigError('output-exists', `an earlier STORE also writes '${location}'`);
    } catch (error) {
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
  const parts = locationsIn(load.location).map((location) => {
    const part = { ...load, location };
    const producers = earlier.filter((store) => reads(part, store));
    try {
      return { producers, files: producers.length > 0 ? [] : filesOf(part) };
    } catch (error) {
      const late = later.filter((store) => !store.loads.includes(load) && reads(part, store));
      if (late.length === 0) throw error;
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
      }
    }
  }
  if (problems.length > 0) throw new ScriptFailure('job', problems);
  return { producers, files };
}
