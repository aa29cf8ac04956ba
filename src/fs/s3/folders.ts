// A folder is a prefix that some key has. An empty one is an empty object whose key ends with a slash.
import type { Bucket } from './bucket.ts';
import { httpStatusOf, refusal } from './failures.ts';
import {
  deleteKeys,
  deleteWithFolders,
  type Entry,
  head,
  keysOf,
  listAll,
  pages,
  prefixOf,
  put,
  tree,
} from './objects.ts';
import { inParallel } from './parallel.ts';
import { finalKeyOf, isInStaging, removeEntries, stagingOf } from './staging.ts';
import { copy } from './uploads.ts';

export interface Place {
  readonly bucket: Bucket;
  /** With no slash at either end. */
  readonly key: string;
}

/** An output that holds only staging folders is not there yet, so a killed run does not stand in the next one's way. */
async function folderAt({ bucket, key }: Place): Promise<Entry | undefined> {
  const prefix = prefixOf(key);
  for await (const page of pages(bucket, { Prefix: prefix, Delimiter: '/', MaxKeys: 10 })) {
    if (key === '' || page.some((entry) => !isInStaging(entry.key.slice(prefix.length)))) {
      return { key: `${key}/`, size: 0, modified: page.find((entry) => entry.key === prefix)?.modified ?? 0 };
    }
  }
  return undefined;
}

export async function find(place: Place): Promise<Entry | undefined> {
  const file = await head(place.bucket, place.key).catch(async (error) => {
    // The answer to HEAD has no body, so a listing tells more. A policy may also allow only what is inside a folder.
    const folder = [400, 403].includes(httpStatusOf(error) ?? 0) ? await folderAt(place) : undefined;
    if (folder === undefined) throw error;
    return folder;
  });
  return file ?? folderAt(place);
}

export async function children({ bucket, key }: Place): Promise<Entry[]> {
  const prefix = prefixOf(key);
  const entries = await listAll(bucket, prefix, '/');
  // Hadoop's older clients mark a folder with an object beside it.
  return entries.filter(
    (entry) => entry.key !== prefix && entry.key !== `${prefix}/` && !entry.key.endsWith('_$folder$'),
  );
}

export async function makeFolder(place: Place): Promise<void> {
  const found = await find(place);
  if (found?.key === place.key) throw refusal('a file of that name is in the way');
  if (found === undefined && !isInStaging(place.key)) await put(place.bucket, prefixOf(place.key));
}

export async function remove({ bucket, key }: Place): Promise<void> {
  if (key === '') throw refusal('it is a whole bucket', 'name the files or folders in it');
  for await (const page of pages(bucket, { Prefix: prefixOf(key) })) await removeEntries(bucket, key, page);
  const own = await head(bucket, key);
  if (own) await removeEntries(bucket, key, [own]);
}

/** Copies everything, and only then deletes. */
export async function rename(from: Place, to: Place): Promise<void> {
  if (from.key === '') throw refusal('it is a whole bucket', 'name the files or folders in it');
  if (from.bucket === to.bucket && to.key.startsWith(`${from.key}/`)) throw refusal('a folder cannot go inside itself');
  if (await find(to)) throw refusal('a file of that name is in the way');
  const entries = await tree(from.bucket, from.key);
  if (entries.length === 0) throw refusal('there is no such file or folder');
  const moved = (key: string): string => to.key + key.slice(from.key.length);
  if (entries.some(({ key }) => finalKeyOf(key) !== finalKeyOf(moved(key)))) {
    throw refusal('it holds an output that is not committed', 'remove the staging folder, if its job has ended');
  }
  const copied: string[] = [];
  try {
    await inParallel(entries, (entry) => {
      copied.push(moved(entry.key));
      return copy(from.bucket, entry, to.bucket, moved(entry.key));
    });
  } catch (error) {
    await deleteKeys(to.bucket, copied).catch(() => {});
    throw error;
  }
  await deleteWithFolders(from.bucket, stagingOf(from.key) ?? from.key, keysOf(entries));
}
