import type { AggregateImplementation, BatchImplementation, TaskContext } from '../../functions/definition.ts';
import { TAG } from '../../hosts/wire.ts';
import { type Encoder, encoderFor, WireWriter } from '../../hosts/wire-writer.ts';
import type { Call } from '../../values/signature.ts';
import { BYTEARRAY, OPEN_TUPLE, tupleTypeOf, unnamedTuple } from '../../values/types.ts';
import type { Tuple, Value } from '../../values/value.ts';
import { resultConformer } from '../results.ts';
import { entryCount, joinEntries } from './entries.ts';
import type { HostedOrigin } from './origin.ts';
import { RemoteCalls } from './remote-calls.ts';

const BATCH_BYTES = 1 << 18;
/** A group's entries are combined once they are this large, which shares one round trip between many rows. */
const ENTRIES_BYTES = 1 << 14;
const LARGE_ENTRY = 4096;
const NO_ENTRIES = Uint8Array.of(TAG.tuple, 0, 0, 0, 0);

function batched(call: Call, origin: HostedOrigin, context: TaskContext): BatchImplementation {
  const calls = new RemoteCalls(call, origin, context);
  const { out } = calls;
  const put: Encoder =
    origin.mode === 'final'
      ? (_, args) => out.raw(((args as Tuple)[0] as Uint8Array | null) ?? NO_ENTRIES)
      : encoderFor(call.open ? OPEN_TUPLE : unnamedTuple(origin.takes));
  const conform = resultConformer(call.name, origin.returns.type, context);
  let count = 0;
  return {
    add(args: Tuple): boolean {
      put(out, args);
      count++;
      return out.length > BATCH_BYTES;
    },
    run(): Value[] {
      const results = calls.run(count);
      count = 0;
      return results.map(conform);
    },
  };
}

/** A group's state is the tuple of its entries, already encoded. */
function folded(call: Call, origin: HostedOrigin, context: TaskContext): AggregateImplementation {
  const calls = new RemoteCalls(call, origin, context);
  const entry = new WireWriter();
  const only = (tag: number, put: Encoder, value: Value): Uint8Array => {
    entry.length = 0;
    entry.head(TAG.tuple, 1);
    entry.head(TAG.tuple, 2);
    entry.tag(tag);
    put(entry, value);
    return entry.copy();
  };
  const [putRow, putPartial] = [encoderFor(tupleTypeOf(origin.takes[0])), encoderFor(BYTEARRAY)];
  const merge = (earlier: Uint8Array, later: Uint8Array): Uint8Array => {
    const both = joinEntries(earlier, later);
    // A partial result that grows, as a bag does, is combined only each time that its entries have doubled it.
    const entries = entryCount(both);
    if (both.length < ENTRIES_BYTES || entries * LARGE_ENTRY < both.length) return both;
    calls.out.raw(both);
    return only(TAG.true, putPartial, calls.run(1)[0]);
  };
  return { folds: [{ start: (tuple) => only(TAG.false, putRow, tuple), merge }], finish: (state: Value) => state };
}

export function hostedImplementation(
  call: Call,
  origin: HostedOrigin,
  context: TaskContext,
): BatchImplementation | AggregateImplementation {
  return (origin.mode === 'fold' ? folded : batched)(call, origin, context);
}
