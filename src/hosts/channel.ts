import { read, readSync, writeSync } from 'node:fs';
import { PigError } from '../diagnostics/diagnostic.ts';
import type { Dynamic, Tuple } from '../values/value.ts';
import { type Child, childFailure, exitStatusOf, type Program } from './child.ts';
import { WireReader } from './wire-reader.ts';
import { WireWriter } from './wire-writer.ts';

const HEADER = 4;
const NOT_FOUND = 127;

/** A process that runs users' code for one session. It is plain data, and equal ones can stand in for each other. */
export interface Host extends Program {
  /** For messages, such as `Python`. */
  readonly name: string;
  /** What to do if the program is not there. */
  readonly missing: string;
  readonly session: number;
  /** The files and folders that its words name, which must travel with it to another machine. */
  readonly files: readonly string[];
}

/** What a host says when a request fails. */
export class HostError extends PigError {
  /** Which call of a batch it was, if any. */
  readonly call: number | undefined;

  constructor([code, message, notes, call]: Tuple) {
    super(String(code), String(message), { hint: (notes as Tuple).join('\n') || undefined });
    this.call = typeof call === 'number' ? call : undefined;
  }
}

/** Requests and replies over a host's pipes, one at a time. */
export class Channel {
  /** A request has been cut short, so the host is of no more use. */
  isBroken = false;
  private readonly host: Host;
  private readonly child: Child;
  private readonly out = new WireWriter();
  private reply = Buffer.allocUnsafe(1 << 16);
  private received = 0;

  constructor(host: Host, child: Child) {
    this.host = host;
    this.child = child;
  }

  /**
   * Sends the values, then `encoded` ones, and waits. The reader is good until the next request. Throws a `HostError`
   * for a refusal, and a `PigError` if the host has gone.
   */
  request(values: readonly Dynamic[], encoded?: Uint8Array): WireReader {
    this.send(values, encoded);
    while (this.makeRoom()) this.take(readSync(this.child.output, this.reply, this.received, this.room, null));
    return this.answer();
  }

  /** The same, while the event loop goes on. */
  async requestLater(values: readonly Dynamic[]): Promise<WireReader> {
    this.send(values);
    while (this.makeRoom()) {
      this.take(
        await new Promise<number>((resolve) =>
          read(this.child.output, this.reply, this.received, this.room, null, (error, count) =>
            resolve(error ? 0 : count),
          ),
        ),
      );
    }
    return this.answer();
  }

  private get room(): number {
    return this.reply.length - this.received;
  }

  private send(values: readonly Dynamic[], encoded: Uint8Array = new Uint8Array()): void {
    const { out } = this;
    out.length = HEADER;
    for (const value of values) out.value(value);
    const isShort = encoded.length < 1 << 14;
    if (isShort) out.raw(encoded);
    const { bytes } = out;
    bytes.writeInt32BE(bytes.length - HEADER + (isShort ? 0 : encoded.length));
    this.isBroken = true;
    this.received = 0;
    try {
      for (const part of isShort ? [bytes] : [bytes, encoded]) {
        for (let done = 0; done < part.length; ) done += writeSync(this.child.input, part, done);
      }
    } catch {
      // It has gone, and reading will say how.
    }
  }

  /** Tells whether more of the reply is to come. */
  private makeRoom(): boolean {
    const size = this.received < HEADER ? HEADER : HEADER + this.reply.readInt32BE();
    if (size > this.reply.length) this.reply = Buffer.concat([this.reply.subarray(0, this.received)], (size * 1.5) | 0);
    return this.received < size;
  }

  private take(count: number): void {
    const { child, host } = this;
    this.received += count;
    if (count > 0) return;
    if (exitStatusOf(child) !== NOT_FOUND) throw childFailure(child, host.name);
    throw new PigError('program-not-found', `this needs ${host.name}, and '${host.words[0]}' was not found`, {
      hint: host.missing,
    });
  }

  private answer(): WireReader {
    this.isBroken = false;
    const reader = new WireReader(this.reply.subarray(HEADER, this.received));
    const failure = reader.value();
    if (failure !== null) throw new HostError(failure as Tuple);
    return reader;
  }
}
