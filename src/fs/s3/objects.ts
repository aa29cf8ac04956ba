import type { Bucket } from './bucket.ts';
import { isNetworkFault, refusal, unlessAbsent } from './failures.ts';
import { inParallel } from './parallel.ts';

const DELETES_A_CALL = 1000;
const BODY_ATTEMPTS = 3;

/** An object, or a common prefix. The key of a folder ends with a slash. */
export interface Entry {
  readonly key: string;
  readonly size: number;
  readonly modified: number;
  readonly etag?: string;
}

export const prefixOf = (key: string): string => (key === '' ? '' : `${key}/`);
export const isFile = ({ key }: Entry): boolean => !key.endsWith('/');
export const keysOf = (entries: readonly Entry[]): string[] => entries.map(({ key }) => key);

export async function head(bucket: Bucket, key: string): Promise<Entry | undefined> {
  if (key === '') return undefined;
  const found = await bucket.call((s3, at) => s3.headObject({ ...at, Key: key })).catch(unlessAbsent);
  // Servers that have real folders answer for them too.
  if (found === undefined || (!found.ContentLength && /directory/.test(found.ContentType ?? ''))) return undefined;
  return { key, size: found.ContentLength ?? 0, modified: found.LastModified?.getTime() ?? 0, etag: found.ETag };
}

/** What has a prefix, a page at a time. With a delimiter, only as far as the next one. */
export async function* pages(
  bucket: Bucket,
  query: { Prefix: string; Delimiter?: '/'; MaxKeys?: number },
): AsyncGenerator<Entry[]> {
  let token: string | undefined;
  do {
    const page = await bucket.call((s3, at) => s3.listObjectsV2({ ...at, ...query, ContinuationToken: token }));
    const { Contents = [], CommonPrefixes = [] } = page;
    yield [
      ...Contents.map(({ Key = '', Size = 0, LastModified, ETag }) => {
        return { key: Key, size: Size, modified: LastModified?.getTime() ?? 0, etag: ETag };
      }),
      ...CommonPrefixes.map(({ Prefix = '' }) => ({ key: Prefix, size: 0, modified: 0 })),
    ];
    token = page.NextContinuationToken;
    if (page.IsTruncated && !token) throw refusal('the server cut a listing short');
  } while (token);
}

export async function listAll(bucket: Bucket, prefix: string, delimiter?: '/'): Promise<Entry[]> {
  const entries: Entry[] = [];
  for await (const page of pages(bucket, { Prefix: prefix, Delimiter: delimiter })) entries.push(...page);
  return entries;
}

/** The object of that key, and all that is in the folder of that name. */
export async function tree(bucket: Bucket, key: string): Promise<Entry[]> {
  const inside = await listAll(bucket, prefixOf(key));
  const own = await head(bucket, key);
  return own ? [own, ...inside] : inside;
}

export async function put(bucket: Bucket, key: string, body: Uint8Array = Buffer.alloc(0)): Promise<void> {
  await bucket.call((s3, at) => s3.putObject({ ...at, ...bucket.settings.encryption, Key: key, Body: body }));
}

/** A range of the very version that was listed. The SDK does not try again once a body has begun. */
export async function getRange(
  bucket: Bucket,
  { key, etag }: Entry,
  [start, end]: readonly [number, number],
  abortSignal?: AbortSignal,
): Promise<Buffer> {
  const query = { Key: key, IfMatch: etag, Range: `bytes=${start}-${end - 1}` };
  for (let attempt = 1; ; attempt++) {
    const { Body, ContentLength } = await bucket.call((s3, at) => s3.getObject({ ...at, ...query }, { abortSignal }));
    try {
      const bytes = Buffer.allocUnsafe(end - start);
      let length = 0;
      for await (const chunk of Body as AsyncIterable<Buffer>) {
        if ((ContentLength ?? bytes.length) !== bytes.length) break;
        length += chunk.copy(bytes, length);
      }
      if (length < bytes.length) throw refusal('the server did not send the bytes that were asked for');
      return bytes;
    } catch (error) {
      if (attempt === BODY_ATTEMPTS || !isNetworkFault(error) || abortSignal?.aborted) throw error;
    }
  }
}

export async function deleteKeys(bucket: Bucket, keys: readonly string[]): Promise<void> {
  // Servers that have real folders want them emptied first.
  const ordered = keys.toSorted().reverse();
  for (let start = 0; start < ordered.length; start += DELETES_A_CALL) {
    const Objects = ordered.slice(start, start + DELETES_A_CALL).map((Key) => ({ Key }));
    const { Errors = [] } = await bucket.call((s3, at) =>
      s3.deleteObjects({ ...at, Delete: { Objects, Quiet: true } }),
    );
    const failed = Errors.filter(({ Code }) => Code !== 'NoSuchKey');
    const lasting = failed.find(({ Code }) => Code !== 'InternalError' && Code !== 'SlowDown');
    if (lasting) throw refusal(`the server did not delete '${lasting.Key}' (${lasting.Code})`);
    // Alone, each gets the SDK's retries.
    await inParallel(failed, ({ Key }) => bucket.call((s3, at) => s3.deleteObject({ ...at, Key })));
  }
}

/** The folders that hold any of the keys. */
export function foldersOf(keys: Iterable<string>): Set<string> {
  const folders = new Set<string>();
  for (const key of keys) for (const { index } of key.matchAll(/\//g)) folders.add(key.slice(0, index + 1));
  return folders;
}

/** Also deletes the emptied folders from `root` down, on servers whose folders outlast their files. */
export function deleteWithFolders(bucket: Bucket, root: string, keys: readonly string[]): Promise<void> {
  const folders = bucket.settings.isOtherServer ? [...foldersOf(keys)] : [];
  return deleteKeys(bucket, [...new Set([...keys, ...folders.filter((folder) => folder.startsWith(prefixOf(root)))])]);
}
