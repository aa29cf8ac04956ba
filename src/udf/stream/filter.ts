import { closeSync, readSync, writeSync } from 'node:fs';
import { dirname } from 'node:path';
import { systemCode } from '../../fs/errors.ts';
import { type Child, childFailure, exitStatusOf, type Program, startChild } from '../../hosts/child.ts';
import { KB } from '../../runtime/heap.ts';
import { type Command, searchPathOf } from './command.ts';

const READ_BYTES = 256 * KB;
const SHORTEST_NAP_MILLIS = 0.05;
const LONGEST_NAP_MILLIS = 20;
const NOT_FOUND = 127;

export function programOf(command: Command, cwd: string, properties: ReadonlyMap<string, string>): Program {
  const { text, shell, env, program } = command;
  const PATH = [searchPathOf(env), cwd, ...(program ? [dirname(program)] : [])].join(':');
  const names = properties.get('pig.streaming.environment')?.split(',') ?? [];
  // A shell may drop a variable with a dot in its name, and anyone can read arguments, so each travels inside another.
  const carriers = names
    .map((name) => name.trim())
    .filter((name) => properties.has(name))
    .map((name, index) => [`TROTTER_PROPERTY_${index}`, `${name}=${properties.get(name)}`]);
  const unpack = `exec env -- ${carriers.map(([carrier]) => `"$${carrier}"`).join(' ')} "$@"`;
  return {
    words: [...(carriers.length > 0 ? ['/bin/sh', '-c', unpack, 'sh'] : []), shell, '-c', `exec ${text}`],
    cwd,
    env: { ...env, PATH, ...Object.fromEntries(carriers) },
  };
}

/** A running command. It is written and read in turn, so that neither side waits for the other with a full pipe. */
export class Filter {
  readonly child: Child;
  private readonly name: string;
  private readonly consume: (bytes: Buffer) => void;
  private readonly buffer = Buffer.allocUnsafe(READ_BYTES);
  private readonly sleeper = new Int32Array(new SharedArrayBuffer(4));
  private takesInput = true;
  private hasEnded = false;
  private idleMillis = 0;

  /** The bytes that `consume` is given are good only until it returns. */
  constructor(program: Program, name: string, consume: (bytes: Buffer) => void) {
    this.name = name;
    this.consume = consume;
    this.child = startChild(program, 'filter');
  }

  /** What a command that has ended would have been given is dropped. */
  send(bytes: Uint8Array): void {
    for (let at = 0; at < bytes.length && this.takesInput; ) {
      const written = this.write(bytes, at);
      at += written;
      this.pace(this.receive() || written > 0);
    }
  }

  /** Reads all that is left, and throws if the command failed. */
  finish(): void {
    this.endInput();
    while (!this.hasEnded) this.pace(this.receive());
  }

  /** Kills whatever is left of the command. */
  close(): void {
    const { lifeline, output, log, status } = this.child;
    closeSync(lifeline);
    this.endInput();
    for (const descriptor of [output, log, status]) closeSync(descriptor);
  }

  private endInput(): void {
    if (this.takesInput) closeSync(this.child.input);
    this.takesInput = false;
  }

  private write(bytes: Uint8Array, at: number): number {
    try {
      return writeSync(this.child.input, bytes, at);
    } catch (error) {
      if (systemCode(error) === 'EPIPE') this.endInput();
      else if (systemCode(error) !== 'EAGAIN') throw error;
      return 0;
    }
  }

  /** Gives whether anything happened. */
  private receive(): boolean {
    let count: number;
    try {
      count = readSync(this.child.output, this.buffer);
    } catch (error) {
      if (systemCode(error) !== 'EAGAIN') throw error;
      return false;
    }
    if (count > 0) this.consume(this.buffer.subarray(0, count));
    else {
      this.hasEnded = true;
      this.endInput();
      if (exitStatusOf(this.child) !== 0) this.fail();
    }
    return true;
  }

  /** Each nap is a small part of the wait so far, so a quick command is not held up and a slow one costs little. */
  private pace(hasMoved: boolean): void {
    if (hasMoved) {
      this.idleMillis = 0;
      return;
    }
    const nap = Math.min(SHORTEST_NAP_MILLIS + this.idleMillis / 8, LONGEST_NAP_MILLIS);
    // Something that a failed command left running may hold its output open.
    if (nap === LONGEST_NAP_MILLIS && exitStatusOf(this.child)) this.fail();
    Atomics.wait(this.sleeper, 0, 0, nap);
    this.idleMillis += nap;
  }

  private fail(): never {
    const isMissing = exitStatusOf(this.child) === NOT_FOUND;
    const advice = isMissing ? 'a program must be on the PATH, in the working folder, or named by SHIP' : undefined;
    throw childFailure(this.child, this.name, advice);
  }
}
