// A file at <target>/<staging>/<new or attempt-N>/<rest> is a marker for an incomplete upload to <target>/<rest>.
import { stagingSuffix } from '../paths.ts';
import type { Bucket } from './bucket.ts';
import { refusal } from './failures.ts';
import { deleteWithFolders, type Entry, getRange, isFile, keysOf, put } from './objects.ts';
import { inParallel } from './parallel.ts';
import { abortUpload, abortUploadsTo, type Upload } from './uploads.ts';

const isStagingName = (name: string): boolean => stagingSuffix(name) !== undefined;

/** The staging folder that a key is in, if any. */
export function stagingOf(key: string): string | undefined {
  const names = key.split('/');
  return names.slice(0, names.findIndex(isStagingName) + 1).join('/') || undefined;
}

export const isInStaging = (key: string): boolean => stagingOf(key) !== undefined;

/** Where a marker's file will be. */
export function finalKeyOf(key: string): string | undefined {
  const names = key.split('/');
  const at = names.findIndex(isStagingName);
  const isMarker = at >= 0 && at + 2 < names.length && /^(new$|attempt-)/.test(names[at + 1]);
  return isMarker ? names.toSpliced(at, 2).join('/') : undefined;
}

export interface Marker extends Upload {
  /** Names a copy of the last part, which an append must send again, since only the last may be short. */
  readonly tail?: string;
}

export const tailKeyOf = (marker: string, name: string): string => `${stagingOf(marker)}/tails/${name}`;

/** A marker is empty from before its upload starts until all the parts are there, so no upload goes unrecorded. */
export function writeMarker(bucket: Bucket, key: string, marker?: Marker): Promise<void> {
  return put(bucket, key, marker && Buffer.from(JSON.stringify(marker)));
}

export async function readMarker(bucket: Bucket, marker: Entry): Promise<Marker> {
  if (marker.size === 0) throw refusal('a file was not written to its end');
  const text = (await getRange(bucket, marker, [0, marker.size])).toString();
  return { ...JSON.parse(text), key: finalKeyOf(marker.key) };
}

/** Deletes objects, but first aborts the uploads that any of them mark. */
export async function removeEntries(bucket: Bucket, root: string, entries: readonly Entry[]): Promise<void> {
  await inParallel(entries.filter(isFile), async (entry) => {
    const key = finalKeyOf(entry.key);
    if (key === undefined) return;
    await (entry.size === 0 ? abortUploadsTo(bucket, key) : abortUpload(bucket, await readMarker(bucket, entry)));
  });
  await deleteWithFolders(bucket, root, keysOf(entries));
}
