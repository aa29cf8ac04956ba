import type { Loader, LoadStatement, Reading } from '../../formats/definition.ts';
import type { InputFile } from '../../fs/file-system.ts';
import { channelTo } from '../../hosts/lease.ts';
import { schemaFromWire, schemaToWire } from '../../hosts/schemas.ts';
import type { Split } from '../../runtime/split.ts';
import { untag } from '../../values/dynamic.ts';
import type { FormatUse, LoaderSignature } from '../../values/signature.ts';
import { OPEN_TUPLE, type Schema } from '../../values/types.ts';
import type { Dynamic, PigMap, Tuple } from '../../values/value.ts';
import type { Setting } from '../setting.ts';
import { askFor, type FormatOrigin, newOrigin, requestFor, statementOf } from './format-origin.ts';
import type { HostedFunction } from './origin.ts';

interface LoaderOrigin extends FormatOrigin {
  /** The loader's own schema. */
  readonly schema?: Schema;
  /** The types to which a caster of the loader's own converts its bytes. */
  readonly casts?: Schema;
}

/** Some of the input format's splits, and what the loader stored while it listed them. */
interface Piece {
  readonly splits: Dynamic;
  readonly state: Dynamic;
}

function signatureOf(origin: LoaderOrigin): LoaderSignature {
  return { schema: origin.schema, record: OPEN_TUPLE, origin };
}

export async function describeLoader(
  hosted: HostedFunction,
  format: FormatUse,
  { location, base, declared }: LoadStatement,
  { properties, signal }: Setting,
): Promise<LoaderSignature> {
  const origin = newOrigin(hosted, location, base);
  const request = ['loader', statementOf(format, origin, properties), schemaToWire(declared)];
  const [absolute, own, state] = await askFor(format, origin, request, signal);
  const schema = schemaFromWire(own);
  // An AS clause converts from the loader's own type, where it has one.
  const casts = (declared ?? schema)?.map((field, index) => {
    const type = schema?.[index]?.type;
    return { type: type === undefined || type.kind === 'bytearray' ? field.type : type };
  });
  return signatureOf({ ...origin, location: String(absolute), state, schema, casts });
}

function* recordsOf(format: FormatUse, split: Split, { need, properties, report }: Reading): Generator<Tuple> {
  const origin = format.origin as LoaderOrigin;
  const { splits, state } = split.piece as Piece;
  const channel = channelTo(origin.host);
  const needed = need === 'all' ? null : [...need.keys()];
  const statement = statementOf(format, { ...origin, state }, properties);
  let request: Dynamic[] = ['read', statement, splits, schemaToWire(origin.casts), needed];
  for (let isLast = false; !isLast; request = ['more']) {
    const reply = requestFor(format, channel, request);
    const records: Tuple[] = [];
    for (let record = reply.value(); record !== null; record = reply.value()) records.push(record as Tuple);
    // A sample asks for less than the whole piece, and makes do with one batch.
    isLast = reply.value() === true || split.end < split.size;
    for (const [message, times] of reply.value() as PigMap) {
      report({ kind: 'warned', message: `${format.name} warned: ${message}` }, undefined, Number(untag(times)));
    }
    yield* records;
  }
}

export function hostedLoader(format: FormatUse): Loader {
  const origin = format.origin as LoaderOrigin;
  return {
    kind: 'records',
    signature: () => signatureOf(origin),
    splits: () => false,
    async list(properties, signal): Promise<InputFile[]> {
      const [pieces, state] = await askFor(format, origin, ['splits', statementOf(format, origin, properties)], signal);
      return (pieces as readonly Tuple[]).map(([path, size, splits]) => ({
        path: String(path),
        // A source that is no file may not know its size, and no task is given a piece of none.
        size: Math.max(1, Number(untag(size))),
        piece: { splits, state } satisfies Piece,
      }));
    },
    tuples: (reading) => (split) => recordsOf(format, split, reading),
  };
}
