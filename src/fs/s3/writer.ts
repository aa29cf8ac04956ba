import { randomUUID } from 'node:crypto';
import { Backlog } from './backlog.ts';
import type { Bucket } from './bucket.ts';
import { refusal } from './failures.ts';
import { deleteKeys, getRange, head, put } from './objects.ts';
import { finalKeyOf, readMarker, tailKeyOf, writeMarker } from './staging.ts';
import { abortUpload, completeUpload, MAX_PARTS, partSize, startUpload } from './uploads.ts';

/** For all the open files together. A larger part goes alone. */
const MOST_IN_FLIGHT = 32 << 20;

const inFlight = new Map<Promise<void>, number>();

async function roomFor(size: number): Promise<void> {
  const total = (): number => [...inFlight.values()].reduce((sum, one) => sum + one, size);
  while (inFlight.size > 0 && total() > MOST_IN_FLIGHT) await Promise.race(inFlight.keys());
}

/** Writes an object, which appears when it is closed or, from a staging folder, at the commit. */
export class ObjectWriter {
  private readonly bucket: Bucket;
  private readonly key: string;
  private readonly marker: string | undefined;
  private readonly backlog = new Backlog();
  private readonly parts: Promise<void>[] = [];
  private readonly etags: (string | undefined)[] = [];
  private id: string | undefined;
  private tail: string | undefined;
  private failure: unknown;

  constructor(bucket: Bucket, key: string) {
    const final = finalKeyOf(key);
    this.bucket = bucket;
    this.key = final ?? key;
    this.marker = final === undefined ? undefined : key;
  }

  /** Takes up what is there, for an append. S3 has none, so it is sent again: all of it, or a staged file's tail. */
  async resume(): Promise<void> {
    const { bucket, marker } = this;
    let old = await head(bucket, marker ?? this.key);
    if (marker !== undefined) {
      const { id, etags = [], tail = undefined } = old ? await readMarker(bucket, old) : {};
      if (id !== undefined && tail === undefined) throw refusal('S3 cannot append to it before the commit');
      this.tail = tail ?? randomUUID();
      this.id = id;
      old = id === undefined ? undefined : await head(bucket, tailKeyOf(marker, this.tail));
      if (id !== undefined && old === undefined) throw refusal('its staging folder has been removed');
      this.etags.push(...(old?.size ? etags.slice(0, -1) : etags));
    }
    for (let at = 0; old && at < old.size; at += partSize(0)) {
      await this.write(await getRange(bucket, old, [at, Math.min(at + partSize(0), old.size)]));
    }
  }

  /** Waits only while too many parts are on their way. The bytes must not change afterwards. */
  async write(bytes: Buffer): Promise<void> {
    // Some servers want parts of exactly the same size.
    for (let done = 0; done < bytes.length; ) {
      const size = partSize(this.etags.length);
      const piece = bytes.subarray(done, done + size - this.backlog.length);
      this.backlog.add(piece);
      done += piece.length;
      if (this.backlog.length === size) await this.sendPart(this.backlog.take());
    }
  }

  async close(): Promise<void> {
    const { bucket, key, marker, etags, tail } = this;
    const last = this.backlog.take();
    if (marker === undefined && this.id === undefined) return put(bucket, key, last);
    try {
      if (last.length > 0) await this.sendPart(last);
      if (marker !== undefined && tail !== undefined) await put(bucket, tailKeyOf(marker, tail), last);
      await Promise.all(this.parts);
      if (this.failure) throw this.failure;
      const upload = { key, id: this.id, etags, tail };
      await (marker === undefined ? completeUpload(bucket, upload) : writeMarker(bucket, marker, upload));
    } catch (error) {
      await this.abandon().catch(() => {});
      throw error;
    }
  }

  async abandon(): Promise<void> {
    const { bucket, key, id, marker } = this;
    this.backlog.take();
    // A part that arrives after the abort could be kept.
    await Promise.all(this.parts);
    await abortUpload(bucket, { key, id });
    if (marker !== undefined && id !== undefined) await deleteKeys(bucket, [marker]);
  }

  private async sendPart(bytes: Buffer): Promise<void> {
    const { bucket, key, marker } = this;
    const index = this.etags.push(undefined) - 1;
    if (index === MAX_PARTS) throw refusal('the file is over 3 TiB', 'write more files, with a larger PARALLEL');
    if (this.id === undefined) {
      if (marker !== undefined) await writeMarker(bucket, marker);
      this.id = await startUpload(bucket, key);
    }
    await roomFor(bytes.length);
    if (this.failure) throw this.failure;
    const part = { Key: key, UploadId: this.id, PartNumber: index + 1, Body: bytes };
    const sent: Promise<void> = bucket
      .call(async (s3, at) => {
        this.etags[index] = (await s3.uploadPart({ ...at, ...part })).ETag;
      })
      .catch((error) => {
        this.failure ??= error;
      })
      .finally(() => inFlight.delete(sent));
    inFlight.set(sent, bytes.length);
    this.parts.push(sent);
  }
}
