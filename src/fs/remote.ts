import type { Channel } from '../hosts/channel.ts';
import { untag } from '../values/dynamic.ts';
import { type Dynamic, Tagged, type Tuple } from '../values/value.ts';
import { currentConnections } from './connections.ts';
import type { FileReader, FileStatus, FileWriter } from './file-system.ts';
import { reach, replyTo, request, send } from './requests.ts';

/** The most that one request carries. */
const PIECE_BYTES = 4 << 20;

export const asLong = (count: number): Dynamic => new Tagged('long', count);

export class RemoteReader implements FileReader {
  private readonly url: string;
  private readonly owner = currentConnections();
  private opened: { readonly channel: Channel; readonly handle: Dynamic } | undefined;

  constructor(url: string) {
    this.url = url;
    this.open();
  }

  read(into: Uint8Array, offset: number, length: number, position: number): number {
    const { channel, handle } = this.open();
    let done = 0;
    while (done < length) {
      const wanted = Math.min(length - done, PIECE_BYTES);
      const bytes = replyTo(channel, ['read', handle, asLong(position + done), wanted]).bytes();
      into.set(bytes, offset + done);
      done += bytes.length;
      if (bytes.length < wanted) break;
    }
    return done;
  }

  close(): void {
    const { opened } = this;
    this.opened = undefined;
    // Once its task has ended, the host may be another thread's.
    if (opened === undefined || opened.channel.isBroken || this.owner !== currentConnections()) return;
    if (opened.channel === reach(this.url).channel) send(opened.channel, ['close', opened.handle]);
  }

  /** While the main thread waits between two reads, its host may be lent to another, and the handle with it. */
  private open(): NonNullable<RemoteReader['opened']> {
    const { channel } = reach(this.url);
    if (this.opened?.channel !== channel) this.opened = { channel, handle: send(channel, ['open', this.url])[0] };
    return this.opened;
  }
}

const unfinished = new Set<RemoteWriter>();

export class RemoteWriter implements FileWriter {
  private readonly channel: Channel;
  private readonly handle: Dynamic;

  constructor(url: string, mode: 'replace' | 'append') {
    this.channel = reach(url).channel;
    [this.handle] = send(this.channel, ['create', url, mode]);
    unfinished.add(this);
  }

  write(from: Uint8Array, offset: number, length: number): void {
    for (let done = 0; done < length; done += PIECE_BYTES) {
      const piece = from.subarray(offset + done, offset + Math.min(length, done + PIECE_BYTES));
      send(this.channel, ['write', this.handle, piece]);
    }
  }

  close(): void {
    if (unfinished.delete(this)) send(this.channel, ['close', this.handle]);
  }

  abandon(): void {
    try {
      if (unfinished.delete(this) && !this.channel.isBroken) send(this.channel, ['abandon', this.handle]);
    } catch {
      // The failure that led here says more.
    }
  }
}

/** Gives up the remote files that this thread was writing, as after a task that failed. */
export function abandonRemoteFiles(): void {
  for (const writer of unfinished) writer.abandon();
}

function statusFrom([, isFolder, size, modified, rights, owner, group, replication]: Tuple): FileStatus {
  return {
    isDirectory: () => isFolder === true,
    isFile: () => isFolder !== true,
    size: Number(untag(size)),
    mtimeMs: Number(untag(modified)),
    mode: Array.from(String(rights)).reduce((mode, letter) => mode * 2 + Number(!'-T'.includes(letter)), 0),
    uid: String(owner ?? ''),
    gid: String(group ?? ''),
    replication: Number(untag(replication)),
  };
}

export function remoteStatus(url: string): FileStatus | undefined {
  const status = request('status', url);
  return status === null ? undefined : statusFrom(status as Tuple);
}

/** The children of a folder by name, sorted. */
export function remoteListing(url: string): [name: string, status: FileStatus][] {
  const reply = send(reach(url).channel, ['list', url]) as Tuple[];
  return reply
    .map((status): [string, FileStatus] => [String(status[0]), statusFrom(status)])
    .sort(([a], [b]) => (a < b ? -1 : Number(a > b)));
}
