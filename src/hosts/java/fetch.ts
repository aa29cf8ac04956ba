import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { load } from '../../built.ts';
import { PigError } from '../../diagnostics/diagnostic.ts';
import { bytesIfAny, type Env } from '../machine.ts';
import { writeWhole } from './cache.ts';
import type { Repository } from './maven.ts';
import { cachedPath, type Pin } from './pins.ts';

const AT_ONCE = 6;
const ATTEMPTS = 3;
const SILENCE_MS = 30_000;
const PARTIAL_CONTENT = 206;
const NOTHING = Buffer.alloc(0);

export interface Fetching {
  readonly repository: Repository;
  readonly env: Env;
  readonly signal: AbortSignal;
  /** Called for each jar that was not in the cache, once it is. */
  onJar(pin: Pin, how: 'copied' | 'fetched'): void;
}

/** The start of a file, and why there is no more of it. */
interface Received {
  readonly bytes: Buffer;
  readonly trouble?: string;
  /** Asking again would give the same answer. */
  readonly isFinal?: boolean;
}

function isPinned(bytes: Buffer | undefined, { size, sha256 }: Pin): bytes is Buffer {
  const { createHash } = load<typeof import('node:crypto')>('node:crypto');
  return bytes?.length === size && createHash('sha256').update(bytes).digest('hex') === sha256;
}

/** Never the error's message, which may quote a header. */
function troubleOf(error: unknown): string {
  const code = (error as { cause?: NodeJS.ErrnoException } | undefined)?.cause?.code;
  return code === undefined ? 'the connection failed' : `the connection failed (${code})`;
}

async function receive(pin: Pin, start: Buffer, { repository, signal }: Fetching): Promise<Received> {
  const url = repository.url + pin.path;
  if (url.startsWith('file:')) {
    const bytes = bytesIfAny(fileURLToPath(url));
    return bytes ? { bytes } : { bytes: start, trouble: 'it cannot be read', isFinal: true };
  }
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  const silence = setTimeout(abort, SILENCE_MS);
  signal.addEventListener('abort', abort);
  let parts: Uint8Array[] = [start];
  try {
    const range: Record<string, string> = start.length > 0 ? { range: `bytes=${start.length}-` } : {};
    const headers = { ...repository.headers, ...range, 'accept-encoding': 'identity' };
    const { ok, status, body } = await fetch(url, { headers, signal: stop.signal });
    if (!ok) return { bytes: start, trouble: `the server answered ${status}`, isFinal: status < 500 };
    if (status !== PARTIAL_CONTENT) parts = [];
    let size = parts.length * start.length;
    for await (const part of body ?? []) {
      silence.refresh();
      parts.push(part);
      size += part.length;
      if (size > pin.size) break;
    }
    return { bytes: Buffer.concat(parts) };
  } catch (error) {
    const trouble = stop.signal.aborted ? `nothing came for ${SILENCE_MS / 1000} seconds` : troubleOf(error);
    return { bytes: Buffer.concat(parts), trouble };
  } finally {
    clearTimeout(silence);
    signal.removeEventListener('abort', abort);
    abort();
  }
}

/** What has arrived of a download that fails is kept in `partial`, for the next run to go on from. */
async function download(pin: Pin, partial: string, fetching: Fetching): Promise<Buffer> {
  const { repository, signal } = fetching;
  let start = bytesIfAny(partial) ?? NOTHING;
  for (let attempt = 1; ; attempt++) {
    if (start.length >= pin.size) start = NOTHING;
    const { bytes, trouble, isFinal } = await receive(pin, start, fetching);
    if (isPinned(bytes, pin)) return bytes;
    // A wrong hash may be the fault of the part that was kept.
    const isHopeless = trouble === undefined ? start.length === 0 : isFinal;
    start = trouble === undefined ? NOTHING : bytes;
    if (!isHopeless && attempt < ATTEMPTS && !signal.aborted) continue;
    if (start.length > 0) writeWhole(partial, start);
    else rmSync(partial, { force: true });
    signal.throwIfAborted();
    const why = trouble ?? 'its SHA-256 is not the pinned one';
    throw new PigError('fetch-failed', `cannot fetch ${repository.url}${pin.path}: ${why}`, {
      hint: 'run the command again to go on, or name a mirror in ~/.m2/settings.xml or TROTTER_MAVEN_URL',
    });
  }
}

async function fetchJar(pin: Pin, fetching: Fetching): Promise<void> {
  const path = cachedPath(pin, fetching.env);
  if (isPinned(bytesIfAny(path), pin)) return;
  const partial = `${path}.part`;
  const own = bytesIfAny(join(fetching.repository.local, pin.path));
  const isAtHand = isPinned(own, pin);
  writeWhole(path, isAtHand ? own : await download(pin, partial, fetching));
  rmSync(partial, { force: true });
  fetching.onJar(pin, isAtHand ? 'copied' : 'fetched');
}

/** Puts the jars in the cache, and replaces any there that is damaged. After a failure, it starts no more. */
export async function fetchJars(pins: readonly Pin[], fetching: Fetching): Promise<void> {
  const waiting = [...pins].sort((a, b) => a.size - b.size);
  const failures: unknown[] = [];
  const work = async (): Promise<void> => {
    for (let pin = waiting.pop(); pin && failures.length === 0 && !fetching.signal.aborted; pin = waiting.pop()) {
      await fetchJar(pin, fetching).catch((error: unknown) => failures.push(error));
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  fetching.signal.throwIfAborted();
  if (failures.length > 0) throw failures[0];
}
