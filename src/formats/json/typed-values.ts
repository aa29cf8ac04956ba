import { isUtf8 } from 'node:buffer';
import { u8 } from '../../runtime/heap.ts';
import { bytesAt, textAt } from '../../runtime/scratch.ts';
import { caster } from '../../values/cast.ts';
import { DateTime } from '../../values/datetime.ts';
import { Decimal } from '../../values/decimal.ts';
import { type Need, partNeed } from '../../values/need.ts';
import { type Schema, TEXT_BYTES, type TupleType, type Type } from '../../values/types.ts';
import { Bag, type Tuple, type Value } from '../../values/value.ts';
import { Members, NO_FIELD } from './members.ts';
import { bigIntegerOf, doubleOf, floatOf, intOf, longOf } from './numbers.ts';
import {
  ARRAY,
  CLOSE_ARRAY,
  CLOSE_OBJECT,
  COLON,
  COMMA,
  ESCAPED,
  FALSE,
  MALFORMED,
  NULL,
  OBJECT,
  Scanner,
  STRING,
  TRUE,
} from './scanner.ts';

/** Reads a whole value that is not null. Undefined means that it spoils the rest of its record. */
export type ValueReader = (kind: number, start: number, end: number) => Value | undefined;

const orNull = (read: ValueReader, kind: number, { start, end }: Scanner): Value | undefined =>
  kind === NULL ? null : kind === MALFORMED ? undefined : read(kind, start, end);

/** Makes readers of JSON values as Pig's types. A value with no need is checked, but not built. */
export class TypedValues {
  readonly scanner = new Scanner(true);
  /** The chunk is all UTF-8. */
  clean = true;
  /** Something was made null, or left out, that does not spoil its record. */
  misfit = false;

  reader(type: Type, need: Need | undefined): ValueReader {
    switch (type.kind) {
      case 'boolean':
        return (kind) => (kind === TRUE || kind === FALSE ? kind === TRUE : undefined);
      case 'int':
        return intOf;
      case 'long':
        return longOf;
      case 'float':
        return floatOf;
      case 'double':
        return doubleOf;
      case 'biginteger':
        return bigIntegerOf;
      case 'bigdecimal':
        return this.fromText((start, end) => Decimal.parse(textAt(start, end)) ?? undefined);
      case 'datetime':
        return this.fromText((start, end) => DateTime.parseBytes(u8, start, end) ?? undefined);
      case 'chararray':
        return this.fromText(need ? textAt : () => null);
      case 'bytearray':
        return this.fromText(need ? bytesAt : () => null);
      case 'tuple':
        return this.inside(OBJECT, this.tupleReader(type, need));
      case 'bag':
        return this.inside(ARRAY, this.bagReader(type.tuple, need));
      case 'map':
        return this.inside(OBJECT, this.mapReader(type.value, need));
    }
  }

  /** Leaves the last token's text in the scanner, if it is UTF-8. */
  prepareText(kind: number): boolean {
    const { scanner } = this;
    if (kind === ESCAPED) scanner.unescape();
    return this.clean || isUtf8(u8.subarray(scanner.start, scanner.end));
  }

  members(schema: Schema, need: Need | undefined): Members {
    const needed = schema.map((_, index) => need !== undefined && partNeed(need, index) !== undefined);
    return new Members(this.scanner, schema, needed);
  }

  private fromText(make: (start: number, end: number) => Value | undefined): ValueReader {
    return (kind) => (this.prepareText(kind) ? make(this.scanner.start, this.scanner.end) : undefined);
  }

  private inside(wanted: number, read: () => Value | undefined): ValueReader {
    return (kind, start) => {
      this.scanner.at = start + 1;
      if (kind === wanted) return read();
      this.misfit = true;
      return null;
    };
  }

  /** Reads from after the opening brace, and leaves the scanner after the closing one. */
  private tupleReader({ fields }: TupleType, need: Need | undefined): () => Tuple | undefined {
    if (fields === undefined) return () => undefined;
    const { scanner } = this;
    const members = this.members(fields, need);
    const readers = fields.map(({ type }, index) => this.reader(type, need && partNeed(need, index)));
    const nulls: Value[] = fields.map(() => null);
    return () => {
      if (!members.read(false)) return undefined;
      this.misfit ||= members.misfit;
      const after = scanner.at;
      const tuple = nulls.slice();
      for (let member = 0; member < members.count; member++) {
        const field = members.targets[member];
        if (field === NO_FIELD) continue;
        const value = orNull(readers[field], members.select(member), scanner);
        if (value === undefined) return undefined;
        tuple[field] = value;
      }
      scanner.at = after;
      return tuple;
    };
  }

  private bagReader(type: TupleType, need: Need | undefined): () => Bag | undefined {
    const { scanner } = this;
    const readObject = this.tupleReader(type, need);
    const [first, ...others] = type.fields ?? [];
    const isScalar = first !== undefined && !['tuple', 'bag', 'map'].includes(first.type.kind);
    const readScalar = isScalar ? this.reader(first.type, need) : () => undefined;
    const padding = others.map(() => null);
    const readTuple = (): Tuple | undefined => {
      const kind = scanner.token();
      if (kind === OBJECT) return readObject();
      const value = kind === ARRAY ? undefined : orNull(readScalar, kind, scanner);
      return value === undefined ? undefined : [value, ...padding];
    };
    return () => {
      const tuples: Tuple[] = [];
      while (!scanner.take(CLOSE_ARRAY)) {
        const tuple = tuples.length === 0 || scanner.take(COMMA) ? readTuple() : undefined;
        if (tuple === undefined) return undefined;
        tuples.push(tuple);
      }
      return Bag.of(tuples);
    };
  }

  /** JsonStorage writes every value of a map as a string, so a declared type is read from that text. */
  private mapValueReader(type: Type, need: Need | undefined): ValueReader {
    if (type.kind === 'bytearray' || type.kind === 'chararray') return this.fromText(need ? textAt : () => null);
    const cast = caster(TEXT_BYTES, type);
    const readText = this.fromText((start, end) => cast(bytesAt(start, end)));
    const readNested = this.reader(type, need);
    return (kind, start, end) => (kind >= OBJECT ? readNested : readText)(kind, start, end);
  }

  private mapReader(valueType: Type, need: Need | undefined): () => Value | undefined {
    const { scanner } = this;
    const readValue = this.mapValueReader(valueType, need && 'all');
    return () => {
      const map = new Map<string, Value>();
      for (let count = 0; !scanner.take(CLOSE_OBJECT); count++) {
        const keyKind = count === 0 || scanner.take(COMMA) ? scanner.token() : MALFORMED;
        if ((keyKind !== STRING && keyKind !== ESCAPED) || !scanner.take(COLON)) return undefined;
        const key = need && scanner.text(keyKind);
        const kind = scanner.value();
        const after = scanner.at;
        const value = orNull(readValue, kind, scanner);
        if (value === undefined) return undefined;
        if (key !== undefined) map.set(key, value);
        scanner.at = after;
      }
      return map;
    };
  }
}
