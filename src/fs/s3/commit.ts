import { PigError } from '../../diagnostics/diagnostic.ts';
import type { Bucket } from './bucket.ts';
import { explain } from './failures.ts';
import {
  deleteKeys,
  deleteWithFolders,
  type Entry,
  foldersOf,
  isFile,
  keysOf,
  listAll,
  prefixOf,
  put,
  tree,
} from './objects.ts';
import { inParallel } from './parallel.ts';
import { isInStaging, readMarker, removeEntries } from './staging.ts';
import { completeUpload, copy, type Upload } from './uploads.ts';

export interface Commit {
  readonly staging: string;
  readonly target: string;
  readonly whenPresent: string;
  readonly markSuccess: boolean;
}

/** Aborts a staging folder's uploads and removes it, but for any old files that a failed commit could not put back. */
export async function discard(bucket: Bucket, staging: string): Promise<void> {
  const entries = await listAll(bucket, `${staging}/`);
  await removeEntries(
    bucket,
    staging,
    entries.filter(({ key }) => !key.startsWith(`${staging}/old/`)),
  );
}

/** Completes all the uploads or none, and gives the keys of the copies that it made of the files they replace. */
async function completeAll(
  bucket: Bucket,
  { staging, target }: Commit,
  uploads: readonly Upload[],
  old: readonly Entry[],
): Promise<string[]> {
  const success = `${prefixOf(target)}_SUCCESS`;
  const keys = new Set(uploads.map(({ key }) => key));
  const replaced = old.filter(({ key }) => keys.has(key) || key === success);
  const copyOf = (key: string): string => `${staging}/old/${key.slice(prefixOf(target).length)}`;
  const copies = keysOf(replaced).map(copyOf);
  const touched = new Set<string>();
  const restore = ({ key, size }: Entry): Promise<void> =>
    copy(bucket, { key: copyOf(key), size, modified: 0 }, bucket, key);
  try {
    await inParallel(replaced, (entry) => copy(bucket, entry, bucket, copyOf(entry.key)));
    touched.add(success);
    if (replaced.some(({ key }) => key === success)) await deleteKeys(bucket, [success]);
    await inParallel(uploads, (upload) => {
      touched.add(upload.key);
      return completeUpload(bucket, upload);
    });
    return copies;
  } catch (error) {
    try {
      const lost = replaced.filter(({ key }) => touched.delete(key));
      await deleteKeys(bucket, [...touched]);
      await inParallel(
        lost.filter(({ key }) => key !== success),
        restore,
      );
      for (const entry of lost) if (entry.key === success) await restore(entry);
    } catch {
      const { code, message } = explain(error).diagnostic;
      const kept = copies.length > 0 ? `; the files that it replaced are in ${staging}/old` : '';
      throw new PigError(code, message, { hint: `the commit could not be undone, so the output is partial${kept}` });
    }
    await deleteWithFolders(bucket, staging, copies);
    throw error;
  }
}

/** Makes the files marked under `new/` appear. `_SUCCESS` is there only while the output is whole. */
export async function commit(bucket: Bucket, plan: Commit): Promise<void> {
  const { staging, target, whenPresent, markSuccess } = plan;
  const entries = await tree(bucket, target);
  const old = entries.filter(({ key }) => !isInStaging(key));
  if (whenPresent === 'fail' && old.some(isFile)) throw new PigError('output-exists', 'it already exists');
  const markers = entries.filter((entry) => isFile(entry) && entry.key.startsWith(`${staging}/new/`));
  const uploads = await inParallel(markers, (marker) => readMarker(bucket, marker));
  const copies = await completeAll(bucket, plan, uploads, old);

  const success = `${prefixOf(target)}_SUCCESS`;
  const kept = new Set([success, ...uploads.map(({ key }) => key)]);
  const folders = foldersOf(kept);
  const outdated = whenPresent === 'replace' ? keysOf(old).filter((key) => !kept.has(key) && !folders.has(key)) : [];
  await deleteWithFolders(bucket, target, outdated);
  if (markSuccess) await put(bucket, success);
  else if (uploads.length === 0 && target !== '') await put(bucket, prefixOf(target));
  try {
    await deleteWithFolders(bucket, staging, [...keysOf(markers), ...copies]);
    await discard(bucket, staging);
  } catch (error) {
    console.error(`The output is complete, but ${staging} could not be removed: ${explain(error).message}`);
  }
}
