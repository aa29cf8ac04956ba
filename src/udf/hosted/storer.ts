import { basename, dirname, join } from 'node:path';
import type { Part, Storer, StoreSteps, TupleWriter } from '../../formats/definition.ts';
import { exists, isFolder, move, namesIn, remove } from '../../fs/operations.ts';
import { leadsAway, resolvePath } from '../../fs/paths.ts';
import { HostError } from '../../hosts/channel.ts';
import { channelTo } from '../../hosts/lease.ts';
import { schemaToWire } from '../../hosts/schemas.ts';
import { WireReader } from '../../hosts/wire-reader.ts';
import { encoderFor, WireWriter } from '../../hosts/wire-writer.ts';
import { untag } from '../../values/dynamic.ts';
import { showValue } from '../../values/show.ts';
import type { FormatUse, Origin } from '../../values/signature.ts';
import { BYTEARRAY, type Schema } from '../../values/types.ts';
import type { Tuple } from '../../values/value.ts';
import type { StoreStatement } from '../registry.ts';
import type { Setting } from '../setting.ts';
import { BagFiles } from './bag-files.ts';
import { askFor, blame, type FormatOrigin, newOrigin, requestFor, statementOf } from './format-origin.ts';
import type { HostedFunction } from './origin.ts';

const BATCH_BYTES = 1 << 18;
const WORK = '.work';
const MARKS_SUCCESS = 'mapreduce.fileoutputcommitter.marksuccessfuljobs';

interface StorerOrigin extends FormatOrigin {
  /** It writes files at the STORE's own local path, so they can be staged. */
  readonly isStaged: boolean;
  readonly overwrites: boolean;
  readonly schema?: Schema;
}

export async function describeStorer(
  hosted: HostedFunction,
  format: FormatUse,
  { location, base, schema }: StoreStatement,
  { properties, signal }: Setting,
): Promise<Origin> {
  const origin = newOrigin(hosted, location, base);
  const request = ['storer', statementOf(format, origin, properties), schemaToWire(schema)];
  const [absolute, folder, overwrites, state] = await askFor(format, origin, request, signal);
  const isPath = location.startsWith('file:') || !location.includes(':/');
  const isStaged = folder !== null && isPath && !leadsAway(location, base) && folder === resolvePath(location, base);
  const described: StorerOrigin = {
    ...origin,
    location: String(absolute),
    state,
    isStaged,
    overwrites: isStaged && overwrites === true,
    schema,
  };
  return described;
}

/** The storer is given a path that is not there yet, and that has the output's name, which may choose a codec. */
function stagedIn(folder: string, origin: StorerOrigin): StorerOrigin {
  return origin.isStaged ? { ...origin, location: join(folder, WORK, basename(origin.location)) } : origin;
}

/** Moves what the storer wrote to where the staging folder's commit will find it. */
function gather(folder: string, origin: StorerOrigin): void {
  const { location: written } = stagedIn(folder, origin);
  const work = dirname(written);
  for (const name of isFolder(written) ? namesIn(written) : []) move(join(written, name), join(folder, name));
  if (isFolder(written)) remove(written);
  // The rest it wrote beside its location, or in place of the folder.
  for (const name of exists(work) ? namesIn(work) : []) move(join(work, name), join(folder, name));
  remove(work);
}

function stepsOf(format: FormatUse, folder: string, properties: Part['properties'], signal: AbortSignal): StoreSteps {
  const origin = format.origin as StorerOrigin;
  const staged = stagedIn(folder, origin);
  const step = async (name: string, at: StorerOrigin): Promise<void> => {
    // The staging folder's commit marks the success.
    const own = at.isStaged ? new Map([...properties, [MARKS_SUCCESS, 'false']]) : properties;
    const statement = statementOf(format, at, own);
    await askFor(format, origin, ['job', statement, name, schemaToWire(origin.schema)], signal);
  };
  return {
    check: () => step('check', staged),
    start: () => step('start', staged),
    async commit(): Promise<void> {
      await step('commit', staged);
      if (origin.isStaged) gather(folder, origin);
    },
    succeed: () => step('succeed', origin),
    abort: () => step('abort', staged),
  };
}

function failedRow(error: unknown, rows: Buffer): string | undefined {
  if (!(error instanceof HostError) || error.call === undefined) return undefined;
  const reader = new WireReader(rows);
  for (let skipped = 0; skipped < error.call; skipped++) reader.value();
  return `it was given ${showValue(reader.value(), BYTEARRAY)}`;
}

function openPart(format: FormatUse, { folder, name, properties, tuple }: Part): TupleWriter {
  const origin = stagedIn(folder, format.origin as StorerOrigin);
  const channel = channelTo(origin.host);
  const handle = requestFor(format, channel, ['part', statementOf(format, origin, properties), name]).value();
  const out = new WireWriter();
  const bagFiles = new BagFiles(out);
  const put = encoderFor(tuple);
  let count = 0;
  const flush = (): void => {
    try {
      channel.request(['write', handle, count], out.bytes);
    } catch (error) {
      throw blame(format, error, failedRow(error, out.bytes));
    } finally {
      count = out.length = 0;
      bagFiles.clear();
    }
  };
  return {
    write(row: Tuple): void {
      put(out, row);
      count++;
      if (out.length > BATCH_BYTES) flush();
    },
    close(): number {
      flush();
      return Number(untag(requestFor(format, channel, ['end', handle]).value()));
    },
  };
}

export function hostedStorer(format: FormatUse): Storer {
  const { isStaged, overwrites } = format.origin as StorerOrigin;
  return {
    kind: 'tuples',
    overwrites,
    open: (part) => openPart(format, part),
    steps: (folder, properties, signal) => stepsOf(format, folder, properties, signal),
    // Its tasks and its steps have sent the rows already.
    publish: isStaged ? undefined : async () => {},
  };
}
