import { read, writeFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { WireReader } from '../../hosts/wire-reader.ts';
import { WireWriter } from '../../hosts/wire-writer.ts';
import type { Dynamic } from '../../values/value.ts';
import { explain } from './failures.ts';
import { Requests } from './requests.ts';

const [INPUT, OUTPUT] = [3, 4];
const HEADER = 4;

/** Undefined at the end of the input. It does not block, so parts and blocks travel between requests. */
async function receive(length: number): Promise<Buffer | undefined> {
  const bytes = Buffer.allocUnsafe(length);
  for (let done = 0; done < length; ) {
    const { bytesRead } = await promisify(read)(INPUT, bytes, done, length - done, null);
    if (bytesRead === 0) return undefined;
    done += bytesRead;
  }
  return bytes;
}

async function replyTo(requests: Requests, frame: Buffer): Promise<Dynamic[]> {
  try {
    return [null, ...((await requests.answer(new WireReader(frame))) ?? [])];
  } catch (error) {
    const { code, message, hint } = explain(error).diagnostic;
    return [[code, `cannot ${requests.doing}: ${message}`, hint ? [hint] : [], null]];
  }
}

/** Answers the requests of hosts/README.md until the input ends. */
export async function serve(): Promise<void> {
  const requests = new Requests();
  const out = new WireWriter();
  for (;;) {
    const header = await receive(HEADER);
    const frame = header && (await receive(header.readInt32BE()));
    if (frame === undefined) return;
    out.length = HEADER;
    for (const value of await replyTo(requests, frame)) out.value(value);
    out.bytes.writeInt32BE(out.length - HEADER);
    writeFileSync(OUTPUT, out.bytes);
  }
}
