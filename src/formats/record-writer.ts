import type { FileSystem } from '../fs/file-system.ts';
import { KB, u8 } from '../runtime/heap.ts';
import { Region } from '../runtime/region.ts';
import { caster } from '../values/cast.ts';
import { isIdentityCast } from '../values/cast-rules.ts';
import { fieldType, type Schema, type TupleType, tupleOf } from '../values/types.ts';
import type { Tuple } from '../values/value.ts';
import type { Part, Storer, TupleWriter } from './definition.ts';
import { createOutput, type OutputFile } from './output-file.ts';

/** A row may be wider than its schema, or hold a type that AS only declared. Undefined if it cannot. */
function conformer(actual: TupleType, schema: Schema): ((tuple: Tuple) => Tuple) | undefined {
  if (actual.fields?.length === schema.length && isIdentityCast(actual, tupleOf(schema))) return undefined;
  const casts = schema.map(({ type }, index) => caster(fieldType(actual, index), type));
  return (tuple) => casts.map((cast, index) => ((tuple[index] ?? null) === null ? null : cast(tuple[index])));
}

/** Where generated code puts a STORE's rows: it prints lines into `region`, or calls `write`. */
export class RecordWriter {
  records = 0;
  readonly region = Region.feeding(256 * KB, (start, end) => this.file?.write(u8, start, end - start));
  private readonly storer: Storer;
  private readonly files: FileSystem;
  private file: OutputFile | undefined;
  private conform: ((tuple: Tuple) => Tuple) | undefined;
  private tuples: TupleWriter | undefined;

  constructor(storer: Storer, files: FileSystem) {
    this.storer = storer;
    this.files = files;
  }

  open(part: Part): void {
    this.records = 0;
    if (this.storer.kind === 'tuples') {
      const schema = this.storer.followsSchema ? part.schema : undefined;
      this.conform = schema && conformer(part.tuple, schema);
      this.tuples = this.storer.open(schema ? { ...part, tuple: tupleOf(schema) } : part, this.files);
    } else this.file = createOutput(part, this.files);
  }

  write(tuple: Tuple): void {
    this.tuples?.write(this.conform?.(tuple) ?? tuple);
  }

  close(): { records: number; bytes: number } {
    this.region.flush();
    this.file?.close();
    return { records: this.records, bytes: this.tuples?.close() ?? this.file?.bytes ?? 0 };
  }
}
