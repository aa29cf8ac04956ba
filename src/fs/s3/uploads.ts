import type { Bucket } from './bucket.ts';
import { unlessAbsent } from './failures.ts';
import { type Entry, put } from './objects.ts';
import { inParallel } from './parallel.ts';

export const MAX_PARTS = 10_000;
const MIB = 1 << 20;
/** One request may copy 5 GiB, but several smaller ones end sooner. */
const COPIED_PART = 256 * MIB;

/** A multipart upload. That of an empty file has no id, since some servers refuse an empty part. */
export interface Upload {
  readonly key: string;
  readonly id?: string;
  readonly etags: readonly (string | undefined)[];
}

/** From 8 MiB, doubling after each 1,000 parts to 1 GiB, so that 10,000 hold 3.1 TiB. */
export function partSize(index: number): number {
  return 8 * MIB * 2 ** Math.min(Math.floor(index / 1000), 7);
}

export async function startUpload(bucket: Bucket, key: string): Promise<string | undefined> {
  const { encryption } = bucket.settings;
  return (await bucket.call((s3, at) => s3.createMultipartUpload({ ...at, ...encryption, Key: key }))).UploadId;
}

export async function completeUpload(bucket: Bucket, { key, id, etags }: Upload): Promise<void> {
  if (id === undefined) return put(bucket, key);
  const Parts = etags.map((ETag, index) => ({ ETag, PartNumber: index + 1 }));
  await bucket.call((s3, at) =>
    s3.completeMultipartUpload({ ...at, Key: key, UploadId: id, MultipartUpload: { Parts } }),
  );
}

export async function abortUpload(bucket: Bucket, { key, id }: Omit<Upload, 'etags'>): Promise<void> {
  if (id === undefined) return;
  await bucket.call((s3, at) => s3.abortMultipartUpload({ ...at, Key: key, UploadId: id })).catch(unlessAbsent);
}

/** For when the id is lost. A key comes first among those that it starts, so one page is enough. */
export async function abortUploadsTo(bucket: Bucket, key: string): Promise<void> {
  const { Uploads = [] } = await bucket.call((s3, at) => s3.listMultipartUploads({ ...at, Prefix: key }));
  for (const { Key, UploadId } of Uploads) if (Key === key) await abortUpload(bucket, { key, id: UploadId });
}

/** Copies an object within the server. */
export async function copy(from: Bucket, entry: Entry, to: Bucket, key: string): Promise<void> {
  if (entry.size === 0) return put(to, key);
  const path = entry.key.split('/').map(encodeURIComponent).join('/');
  const query = { Key: key, CopySource: `${from.name}/${path}` };
  if (entry.size <= COPIED_PART) {
    await to.call((s3, at) => s3.copyObject({ ...at, ...to.settings.encryption, ...query }));
    return;
  }
  const size = Math.max(COPIED_PART, Math.ceil(entry.size / MAX_PARTS));
  const starts = Array.from({ length: Math.ceil(entry.size / size) }, (_, index) => index * size);
  const id = await startUpload(to, key);
  const copyPart = async (start: number, index: number): Promise<string | undefined> => {
    const CopySourceRange = `bytes=${start}-${Math.min(start + size, entry.size) - 1}`;
    const part = { ...query, CopySourceRange, CopySourceIfMatch: entry.etag, UploadId: id, PartNumber: index + 1 };
    return (await to.call((s3, at) => s3.uploadPartCopy({ ...at, ...part }))).CopyPartResult?.ETag;
  };
  try {
    // The caller copies several files at once, and the SDK keeps 50 connections.
    await completeUpload(to, { key, id, etags: await inParallel(starts, copyPart, 3) });
  } catch (error) {
    await abortUpload(to, { key, id });
    throw error;
  }
}
