import { Buffer } from 'node:buffer';
import type { SchemaElement } from 'hyparquet';
import { PigError } from '../../../diagnostics/diagnostic.ts';
import { caster } from '../../../values/cast.ts';
import { type Conversion, unchanged } from '../../../values/containers.ts';
import type { DateTime } from '../../../values/datetime.ts';
import { BYTEARRAY, CHARARRAY, type Schema, type Type } from '../../../values/types.ts';
import type { Bag, Long, PigMap, Tuple, Value } from '../../../values/value.ts';

/** Roughly what an entry takes in memory while it is held and then encoded, apart from its text. */
const ENTRY_SIZE = 96;
const TEXT = { type: 'BYTE_ARRAY', converted_type: 'UTF8' } as const;

/** The entries that are held for one column. */
export interface HeldColumn {
  /** From the root. */
  readonly path: SchemaElement[];
  readonly maxDefinitionLevel: number;
  values: Value[];
  definitionLevels: number[];
  repetitionLevels: number[];
}

type Put = (value: Value, repetition: number) => void;

function storedAs(type: Type): [Partial<SchemaElement>, Conversion] {
  switch (type.kind) {
    case 'boolean':
      return [{ type: 'BOOLEAN' }, unchanged];
    case 'int':
      return [{ type: 'INT32' }, unchanged];
    case 'long':
      return [{ type: 'INT64' }, (value) => BigInt(value as Long)];
    case 'float':
      return [{ type: 'FLOAT' }, unchanged];
    case 'double':
      return [{ type: 'DOUBLE' }, unchanged];
    case 'datetime': {
      const logical_type = { type: 'TIMESTAMP', isAdjustedToUTC: true, unit: 'MILLIS' } as const;
      const element = { type: 'INT64', converted_type: 'TIMESTAMP_MILLIS', logical_type } as const;
      return [element, (value) => BigInt((value as DateTime).millis)];
    }
    case 'bytearray': {
      const text = caster(BYTEARRAY, CHARARRAY);
      // Bytes are copied, since a view may keep a far larger buffer alive.
      const bytes: Conversion = (value) =>
        value instanceof Uint8Array ? new Uint8Array(value) : Buffer.from(String(text(value) ?? ''));
      return [{ type: 'BYTE_ARRAY' }, bytes];
    }
    default:
      // A Parquet decimal has one scale for its whole column, so only text keeps every big number exactly.
      return [TEXT, caster(type, CHARARRAY)];
  }
}

const levels = (path: readonly SchemaElement[], ...kinds: string[]): number =>
  path.filter((element) => kinds.includes(element.repetition_type ?? '')).length;

/** Lays out a schema as parquet-pig does, and takes rows apart into its columns. */
export class Shredder {
  readonly elements: SchemaElement[] = [];
  readonly columns: HeldColumn[] = [];
  /** About the bytes that are held. */
  size = 0;
  private readonly putRow: Put;

  constructor(schema: Schema | undefined) {
    this.putRow = this.tuple([], { name: 'pig_schema' }, schema, 'the rows');
  }

  add(row: Tuple): void {
    this.putRow(row, 0);
  }

  clear(): void {
    for (const column of this.columns)
      Object.assign(column, { values: [], definitionLevels: [], repetitionLevels: [] });
    this.size = 0;
  }

  private enter(parent: readonly SchemaElement[], element: SchemaElement): SchemaElement[] {
    this.elements.push(element);
    return [...parent, element];
  }

  private push(column: HeldColumn, value: Value, definition: number, repetition: number): void {
    column.values.push(value);
    column.definitionLevels.push(definition);
    column.repetitionLevels.push(repetition);
    this.size += ENTRY_SIZE + (typeof value === 'string' || value instanceof Uint8Array ? value.length * 3 : 0);
  }

  /** Marks the columns from `first` on as having nothing below `parent`. */
  private absence(parent: readonly SchemaElement[], first: number): (repetition: number) => void {
    const columns = this.columns.slice(first);
    const definition = levels(parent, 'OPTIONAL', 'REPEATED');
    return (repetition) => {
      for (const column of columns) this.push(column, null, definition, repetition);
    };
  }

  private field(parent: readonly SchemaElement[], name: string, type: Type): Put {
    const first = this.columns.length;
    const put = this.value(parent, { name, repetition_type: 'OPTIONAL' }, type);
    const putNull = this.absence(parent, first);
    return (value, repetition) => (value === null ? putNull(repetition) : put(value, repetition));
  }

  private value(parent: readonly SchemaElement[], element: SchemaElement, type: Type): Put {
    const label = `the field '${element.name}'`;
    if (type.kind === 'tuple') return this.tuple(parent, element, type.fields, label);
    if (type.kind === 'bag') {
      const path = this.enter(parent, { ...element, converted_type: 'LIST', num_children: 1 });
      const inner = { name: type.tupleName ?? 'bag', repetition_type: 'REPEATED' } as const;
      return this.repeated(path, () => this.tuple(path, inner, type.tuple.fields, label));
    }
    if (type.kind === 'map') {
      const path = this.enter(parent, { ...element, converted_type: 'MAP', num_children: 1 });
      return this.repeated(path, () => this.entry(path, type.value));
    }
    const [stored, convert] = storedAs(type);
    const path = this.enter(parent, { ...element, ...stored });
    const maxDefinitionLevel = levels(path, 'OPTIONAL', 'REPEATED');
    const column = { path, maxDefinitionLevel, values: [], definitionLevels: [], repetitionLevels: [] };
    this.columns.push(column);
    return (value, repetition) => this.push(column, convert(value), maxDefinitionLevel, repetition);
  }

  private tuple(
    parent: readonly SchemaElement[],
    element: SchemaElement,
    fields: Schema | undefined,
    label: string,
  ): Put {
    if (!fields?.length) {
      throw new PigError('needs-schema', `ParquetStorer needs a schema for ${label}`, {
        hint: 'name the fields and their types with AS',
      });
    }
    const path = this.enter(parent, { ...element, num_children: fields.length });
    const puts = fields.map(({ name, type }, index) => this.field(path, name ?? `field_${index}`, type));
    return (tuple, repetition) => {
      for (let index = 0; index < puts.length; index++) puts[index]((tuple as Tuple)[index] ?? null, repetition);
    };
  }

  private entry(parent: readonly SchemaElement[], type: Type): Put {
    const element = { name: 'map', repetition_type: 'REPEATED', converted_type: 'MAP_KEY_VALUE' } as const;
    const path = this.enter(parent, { ...element, num_children: 2 });
    const putKey = this.value(path, { name: 'key', repetition_type: 'REQUIRED' }, CHARARRAY);
    const putValue = this.field(path, 'value', type);
    return (entry, repetition) => {
      putKey((entry as Tuple)[0], repetition);
      putValue((entry as Tuple)[1], repetition);
    };
  }

  private repeated(parent: readonly SchemaElement[], item: () => Put): Put {
    const first = this.columns.length;
    const put = item();
    const putEmpty = this.absence(parent, first);
    const again = levels(parent, 'REPEATED') + 1;
    return (value, repetition) => {
      const items = value as Bag | PigMap;
      let count = 0;
      for (const each of items) put(each, count++ === 0 ? repetition : again);
      if (count === 0) putEmpty(repetition);
    };
  }
}
