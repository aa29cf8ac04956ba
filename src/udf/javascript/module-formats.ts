import { canSplit } from '../../formats/byte-source.ts';
import type { Loader, Part, Reading, Storer, TupleWriter } from '../../formats/definition.ts';
import { LineReader } from '../../formats/line-reader.ts';
import { createOutput } from '../../formats/output-file.ts';
import { appendText } from '../../formats/text/line-writer.ts';
import { lineText } from '../../formats/text/lines.ts';
import type { FileSystem } from '../../fs/file-system.ts';
import { readWhole } from '../../fs/file-system.ts';
import { KB, u8 } from '../../runtime/heap.ts';
import { Region } from '../../runtime/region.ts';
import type { Split } from '../../runtime/split.ts';
import type { FormatUse } from '../../values/signature.ts';
import { OPEN_TUPLE, tupleOf } from '../../values/types.ts';
import type { Tuple } from '../../values/value.ts';
import { caller } from './caller.ts';
import { contained } from './containment.ts';
import { failure, refusePromise } from './failure.ts';
import { isList } from './from-javascript.ts';
import { describeFields } from './keys.ts';
import { MODULE_STYLE, tupleShaper } from './loose-values.ts';
import { asRole, guarded, instanceOf, type Member, schemaOf } from './members.ts';
import { Mismatch, shown } from './mismatch.ts';
import type * as Public from './module-types.ts';
import type { Row } from './module-types.ts';
import type { ModuleOrigin } from './origin.ts';

/** A thread's files, as a user's loader sees them. */
class Inputs {
  /** The line that was last given out, for a message. */
  lastLine: string | undefined;
  private idle: LineReader | undefined;
  private readonly reading: Reading;

  constructor(reading: Reading) {
    this.reading = reading;
  }

  of(split: Split): Public.Input {
    this.lastLine = undefined;
    return { path: split.path, lines: () => this.lines(split), bytes: () => this.bytes(split) };
  }

  private *lines(split: Split): Generator<string> {
    const reader = this.idle ?? new LineReader(undefined, this.reading);
    this.idle = undefined;
    reader.open([split]);
    try {
      while (reader.next()) {
        for (let row = reader.firstRow; row < reader.endRow; row++) {
          this.lastLine = lineText(row);
          yield this.lastLine;
        }
      }
    } finally {
      reader.close();
      this.idle = reader;
    }
  }

  private bytes(split: Split): Buffer {
    return Buffer.from(readWhole(this.reading.files, split).buffer);
  }
}

function tupleReader(
  name: string,
  origin: ModuleOrigin,
  user: Public.Loader,
  reading: Reading,
): (split: Split) => Iterable<Tuple> {
  const inputs = new Inputs(reading);
  const toTuple = tupleShaper(origin.fields ? tupleOf(origin.fields) : OPEN_TUPLE);
  const open = contained(origin.session, (split: Split): Iterator<unknown> => {
    const rows: unknown = user.read(inputs.of(split));
    if (!isList(rows)) throw new Mismatch('rows (an array, or a generator that is not async)', rows);
    return rows[Symbol.iterator]();
  });
  const next = contained(origin.session, (rows: Iterator<unknown>): Tuple | undefined => {
    const { done, value } = rows.next();
    return done ? undefined : toTuple(value);
  });
  return function* (split: Split): Generator<Tuple> {
    try {
      const rows = open(split);
      for (let tuple = next(rows); tuple !== undefined; tuple = next(rows)) yield tuple;
    } catch (error) {
      const line = inputs.lastLine === undefined ? '' : `, at the line ${shown(inputs.lastLine)},`;
      throw failure(`${name}.read('${split.path}')${line}`, error, origin.program);
    }
  };
}

export function moduleLoader(format: FormatUse): Loader {
  const { name } = format;
  const origin = format.origin as ModuleOrigin;
  const user = asRole<Public.Loader>(instanceOf(format, origin), name, 'a loader', ['read']);
  return {
    kind: 'records',
    signature({ declared }) {
      const schema = schemaOf(user, name, 'outputSchema');
      const withFields: ModuleOrigin = { ...origin, fields: schema ?? declared };
      return { schema, record: OPEN_TUPLE, origin: withFields };
    },
    splits: (path) => user.splittable === true && canSplit(path),
    tuples: (reading) => tupleReader(name, origin, user, reading),
  };
}

function openWriter(
  name: string,
  origin: ModuleOrigin,
  user: Public.Storer,
  part: Part,
  files: FileSystem,
): TupleWriter {
  const file = createOutput(part, files);
  const region = Region.feeding(256 * KB, (start, end) => file.write(u8, start, end - start));
  const write = (data: string | Uint8Array): void => {
    if (typeof data === 'string') appendText(region, data);
    else if (data instanceof Uint8Array) {
      const at = region.reserve(data.length);
      u8.set(data, at);
      region.at = at + data.length;
    } else throw new TypeError(`write() takes a string or bytes, not ${shown(data)}`);
  };
  const output: Public.Output = { name: part.name, fields: part.schema && describeFields(part.schema), write };
  const opened: unknown = guarded(
    origin,
    () => `${name}.open()`,
    () => user.open(output),
  );
  const writer = asRole<Public.RowWriter>((opened ?? {}) as Member, `the result of ${name}.open()`, 'a writer', [
    'write',
  ]);
  const run = (row: Row): null => {
    refusePromise(writer.write(row));
    return null;
  };
  const callee = {
    name: `${name}.write`,
    run,
    toResult: (): null => null,
    style: MODULE_STYLE,
    program: origin.program,
  };
  const type = part.schema ? tupleOf(part.schema) : part.tuple;
  return {
    write: contained(origin.session, caller(callee, { args: [{ type }] })) as TupleWriter['write'],
    close(): number {
      guarded(
        origin,
        () => `${name}.close()`,
        () => writer.close?.(),
      );
      region.flush();
      region.free();
      file.close();
      return file.bytes;
    },
  };
}

export function moduleStorer(format: FormatUse): Storer {
  const { name } = format;
  const origin = format.origin as ModuleOrigin;
  const user = asRole<Public.Storer>(instanceOf(format, origin), name, 'a storer', ['open']);
  return {
    kind: 'tuples',
    followsSchema: true,
    check: (schema) =>
      guarded(
        origin,
        () => `${name}.check()`,
        () => user.check?.(schema && describeFields(schema)),
      ),
    open: (part, files) => openWriter(name, origin, user, part, files),
  };
}
