import type { JoinMethod, Port } from '../../compile/ports.ts';
import type { Join } from '../../plan/nodes.ts';
import { measure } from '../../runtime/exchange.ts';
import { joinTableBytes } from '../../runtime/join-table.ts';
import type { Budget } from './budget.ts';
import { sizeOfPort } from './ports.ts';

/** The input to run first and, if it proves small, to hold in memory. A side whose unmatched rows are kept is not held. */
export function buildSide({ keeps }: Join, sizes: readonly number[], budget: Budget): 0 | 1 {
  if (keeps[0] !== keeps[1]) return keeps[0] ? 1 : 0;
  return sizes[0] < sizes[1] && sizes[1] >= budget.smallInput ? 0 : 1;
}

/** Chooses from the real size of the build side, and a guess at the other. `room` is what a table may take. */
export function chooseMethod(join: Join, port: Port, otherBytes: number, room: number, threads: number): JoinMethod {
  const build = port.input === 0 ? 0 : 1;
  const { bytes, count } = sizeOfPort(port);
  if (join.keys[0].length === 0) return { kind: join.ranges ? 'range' : 'broadcast', build };
  if (port.inKeyOrder || join.keeps[build]) return { kind: 'sort', build };
  // Every thread builds its own copy, which must cost less than exchanging the other side.
  if (joinTableBytes(bytes, count) <= room && bytes * (threads - 1) <= otherBytes) return { kind: 'broadcast', build };
  for (let first = 0; first < port.exchange.buckets; first++) {
    const bucket = measure(port.blocks, { first, end: first + 1 });
    if (joinTableBytes(bucket.bytes, bucket.count) > room) return { kind: 'sort', build };
  }
  return { kind: 'hash', build };
}
