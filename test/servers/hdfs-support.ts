import assert from 'node:assert/strict';
import { closeSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { hdfsHost } from '../../src/fs/hdfs/host.ts';
import { Channel } from '../../src/hosts/channel.ts';
import { type Child, startChild } from '../../src/hosts/child.ts';
import { runCommand } from '../../src/shell/command.ts';
import type { Dynamic } from '../../src/values/value.ts';

export const cwd = mkdtempSync(join(tmpdir(), 'trotter-hdfs-run-'));
process.once('exit', () => rmSync(cwd, { recursive: true, force: true }));

/** The machine's own Hadoop, if it has one, must not take part. */
const ownEnv = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(HADOOP|PIG)_/.test(name)));

export interface Options {
  readonly env?: Record<string, string>;
  readonly resources?: object;
  readonly input?: string;
}

export interface Ran {
  readonly status: number;
  readonly lines: string[];
  readonly stderr: string;
}

export async function pig(args: string[], { env, resources = {}, input = '' }: Options = {}): Promise<Ran> {
  const chunks: Buffer[] = [];
  let stderr = '';
  const status = await runCommand(args, {
    cwd,
    env: { ...ownEnv, ...env },
    signal: new AbortController().signal,
    resources,
    stdin: async () => input,
    stdout: (bytes) => void chunks.push(Buffer.from(bytes)),
    stderr: (text) => {
      stderr += text;
    },
  });
  return { status, stderr, lines: Buffer.concat(chunks).toString().split('\n').slice(0, -1) };
}

export async function succeeding(args: string[], options?: Options): Promise<Ran> {
  const ran = await pig(args, options);
  assert.equal(ran.status, 0, ran.stderr);
  return ran;
}

/** Speaks to a host directly, to set files up and look at them without the client under test. */
export class Direct {
  private readonly child: Child;
  private readonly channel: Channel;

  constructor(env: Record<string, string>) {
    const host = hdfsHost({ session: 0, cwd, env: { ...ownEnv, ...env } });
    this.child = startChild(host, 'host');
    this.channel = new Channel(host, this.child);
    this.configure({});
  }

  ask(...request: Dynamic[]): Dynamic[] {
    return this.channel.request(request).rest();
  }

  configure(properties: Record<string, string>): Dynamic[] {
    return this.ask('configure', new Map(Object.entries(properties)));
  }

  put(url: string, content: string | Uint8Array, mode = 'replace'): void {
    const [handle] = this.ask('create', url, mode);
    this.ask('write', handle, Buffer.from(content));
    this.ask('close', handle);
  }

  get(url: string, position = 0, length = 1 << 23): Buffer {
    const [handle] = this.ask('open', url);
    const bytes = Buffer.from(this.ask('read', handle, position, length)[0] as Uint8Array);
    this.ask('close', handle);
    return bytes;
  }

  names(url: string): string[] {
    return this.ask('list', url).map((status) => (status as string[])[0]);
  }

  /** The sorted lines of a folder's parts. */
  rows(url: string): string[] {
    const parts = this.names(url).filter((name) => name.startsWith('part-'));
    return parts.flatMap((name) => this.get(`${url}/${name}`).toString().split('\n').slice(0, -1)).sort();
  }

  close(): void {
    closeSync(this.child.lifeline);
  }
}
