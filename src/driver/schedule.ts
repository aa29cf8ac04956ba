import { PigError } from '../diagnostics/diagnostic.ts';
import type { Storer } from '../formats/definition.ts';
import type { Load, Output } from '../plan/nodes.ts';

/** A STORE that waits for its batch to run. */
export interface PendingStore {
  readonly output: Output;
  /** As the script has it. */
  readonly location: string;
  readonly path: string;
  readonly overwrites: boolean;
  /** With this, nothing appears at `path`, which only says where the rows are staged. */
  readonly publish?: Storer['publish'];
  readonly loads: readonly Load[];
}

/** For each LOAD, the STOREs of the batch that must finish before it is read. */
export type Producers = ReadonlyMap<Load, readonly PendingStore[]>;

export function producersOf(store: PendingStore, producers: Producers): PendingStore[] {
  return store.loads.flatMap((load) => producers.get(load) ?? []);
}

/** Groups the STOREs that share a LOAD, so that one group's failure spares the others. */
function bySharedLoads(stores: readonly PendingStore[]): PendingStore[][] {
  const groups: PendingStore[][] = [];
  const left = new Set(stores);
  for (const first of left) {
    const loads = new Set(first.loads);
    const group = new Set([first]);
    left.delete(first);
    for (const load of loads) {
      for (const store of left) {
        if (!store.loads.includes(load)) continue;
        left.delete(store);
        group.add(store);
        for (const other of store.loads) loads.add(other);
      }
    }
    groups.push(stores.filter((store) => group.has(store)));
  }
  return groups;
}

/**
 * Cuts a batch into jobs, in an order in which each finds its inputs. `reads` tells whether a LOAD covers a STORE's
 * path: an overwrite waits for those that still need the old files.
 */
export function cutIntoJobs(
  stores: readonly PendingStore[],
  producers: Producers,
  reads: (load: Load, store: PendingStore) => boolean,
): PendingStore[][] {
  const jobs: PendingStore[][] = [];
  const waiting = new Set(stores);
  const needsOldFiles = (reader: PendingStore, store: PendingStore): boolean =>
    reader !== store && reader.loads.some((load) => !producers.get(load)?.includes(store) && reads(load, store));
  while (waiting.size > 0) {
    const left = [...waiting];
    const ready = left.filter((store) => !producersOf(store, producers).some((producer) => waiting.has(producer)));
    if (ready.length === 0) {
      throw new PigError(
        'store-cycle',
        `the STORE into '${left[0].location}' waits for STOREs that wait for each other`,
        {
          span: left[0].output.span,
          hint: 'each reads what another writes, so one of those inputs must exist beforehand',
        },
      );
    }
    const harmless = ready.filter((store) => !store.overwrites || !left.some((other) => needsOldFiles(other, store)));
    // One job reads everything before it commits anything.
    const next = harmless.length > 0 ? bySharedLoads(harmless) : [ready];
    jobs.push(...next);
    for (const store of next.flat()) waiting.delete(store);
  }
  return jobs;
}
