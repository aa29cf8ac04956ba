import { PigError } from '../../diagnostics/diagnostic.ts';
import { u8, view } from '../../runtime/heap.ts';
import type { Region } from '../../runtime/region.ts';
import { putText } from '../../runtime/scratch.ts';
import { caster } from '../../values/cast.ts';
import type { DateTime } from '../../values/datetime.ts';
import { byRunTimeType, untag } from '../../values/dynamic.ts';
import { javaMapOrder } from '../../values/map-order.ts';
import { printer } from '../../values/print.ts';
import { fieldType, type TupleType, type Type } from '../../values/types.ts';
import type { Bag, Long, PigMap, Tuple, Value } from '../../values/value.ts';
import { MAX_VARINT, putZigzag } from './avro-numbers.ts';
import { type AvroType, branchesOf, shortName, withoutNull } from './avro-schema.ts';
import { SIMPLE_TYPES } from './avro-types.ts';

type Put = (value: Value) => void;

const NUMBERS = ['int', 'long', 'float', 'double'];

/** The Avro types that a Pig type can be stored as, the best first. */
const STORED_AS: Partial<Record<Type['kind'], readonly string[]>> = {
  boolean: ['boolean'],
  int: NUMBERS,
  long: ['long', 'double', 'float', 'int'],
  float: ['float', 'double'],
  double: ['double', 'float'],
  datetime: ['long', 'string'],
  chararray: ['string', 'enum', 'bytes'],
  bytearray: ['bytes', 'fixed', 'string', 'enum', 'boolean', ...NUMBERS],
  tuple: ['record'],
  bag: ['array'],
  map: ['map'],
};

function mismatch(field: string, what: string, avro: AvroType): PigError {
  return new PigError(
    'avro-mismatch',
    `AvroStorage cannot store ${what} in '${field}', whose Avro type is ${shortName(withoutNull(avro))}`,
    {
      hint: 'fields are matched by position; cast or filter the field, or change the Avro schema',
    },
  );
}

/** Makes functions that write Pig's values as Avro's, at the end of a region. */
export class AvroEncoder {
  private readonly out: Region;

  constructor(out: Region) {
    this.out = out;
  }

  number(value: Long): void {
    this.out.at = putZigzag(this.out.reserve(MAX_VARINT), value);
  }

  raw(bytes: Uint8Array): void {
    u8.set(bytes, this.claim(bytes.length));
  }

  text(text: string): void {
    // Room for the usual length of one byte is left before the text.
    const at = this.out.reserve(text.length * 3 + MAX_VARINT);
    const length = putText(at + 1, text) - at - 1;
    if (length >= 64) u8.copyWithin(at + Math.ceil((33 - Math.clz32(length)) / 7), at + 1, at + 1 + length);
    this.out.at = putZigzag(at, length) + length;
  }

  /** A tuple of one field stands for that field, unless a record is wanted. */
  tuple(type: TupleType, avro: AvroType, field: string): Put {
    if (branchesOf(avro).some(({ typeName }) => typeName === 'record')) return this.value(type, avro, field);
    if ((type.fields?.length ?? 1) !== 1) throw mismatch(field, 'several fields', avro);
    const put = this.value(fieldType(type, 0), avro, field);
    return (tuple) => put((tuple as Tuple | null)?.[0] ?? null);
  }

  private claim(size: number): number {
    const at = this.out.reserve(size);
    this.out.at = at + size;
    return at;
  }

  private value(type: Type, avro: AvroType, field: string): Put {
    const nullIndex = branchesOf(avro).findIndex(({ typeName }) => typeName === 'null');
    const putterFor = byRunTimeType((actual) => this.branch(actual, avro, field));
    // A record may contain itself, so its functions are made when a value needs them.
    let put: Put | undefined;
    if (type.kind === 'bytearray') put = (value) => putterFor(value)(untag(value));
    return (value) => {
      if (value !== null) {
        put ??= this.branch(type, avro, field);
        put(value);
      } else if (nullIndex < 0) throw mismatch(field, 'null', avro);
      else if (avro.typeName !== 'null') this.number(nullIndex);
    };
  }

  private branch(type: Type, avro: AvroType, field: string): Put {
    const branches = branchesOf(avro);
    const fits = (branch: AvroType): boolean =>
      branch.typeName !== 'record' || type.kind !== 'tuple' || branch.fields.length === type.fields?.length;
    const candidates = [...(STORED_AS[type.kind] ?? []), 'bytes'].flatMap((name) =>
      branches.filter(({ typeName }) => typeName === name),
    );
    const chosen = candidates.find(fits) ?? candidates.at(0);
    if (chosen === undefined) throw mismatch(field, `a value of type ${type.kind}`, avro);
    const put = this.present(type, chosen, field);
    if (chosen === avro) return put;
    const index = branches.indexOf(chosen);
    return (value) => {
      this.number(index);
      put(value);
    };
  }

  private present(type: Type, avro: AvroType, field: string): Put {
    if (type.kind === 'tuple' && avro.typeName === 'record') {
      const puts = avro.fields.map((inner, index) => this.value(fieldType(type, index), inner.type, inner.name));
      return (tuple) => {
        for (let index = 0; index < puts.length; index++) puts[index]((tuple as Tuple)[index] ?? null);
      };
    }
    if (type.kind === 'bag' && avro.typeName === 'array') {
      const put = this.tuple(type.tuple, avro.itemsType, field);
      return (bag) => this.items(bag as Bag, (bag as Bag).size, put);
    }
    if (type.kind === 'map' && avro.typeName === 'map') {
      const put = this.value(type.value, avro.valuesType, field);
      const putEntry = ([key, value]: [string, Value]): void => {
        this.text(key);
        put(value);
      };
      return (map) => this.items(javaMapOrder(map as PigMap), (map as PigMap).size, putEntry);
    }
    const put = this.simple(avro, field);
    const stored = SIMPLE_TYPES[avro.typeName as keyof typeof SIMPLE_TYPES];
    if (stored.kind === type.kind) return put;
    if (type.kind === 'datetime' && stored.kind === 'long') return (value) => put((value as DateTime).millis);
    const print = printer(type);
    const convert = stored.kind === 'bytearray' ? (value: Value) => Buffer.from(print(value)) : caster(type, stored);
    return (value) => {
      const converted = convert(value);
      if (converted === null) throw mismatch(field, `'${print(value)}'`, avro);
      put(converted);
    };
  }

  private items<Item>(items: Iterable<Item>, count: number, put: (item: Item) => void): void {
    if (count > 0) this.number(count);
    for (const item of items) put(item);
    this.number(0);
  }

  private simple(avro: AvroType, field: string): Put {
    switch (avro.typeName) {
      case 'boolean':
        return (value) => view.setUint8(this.claim(1), value ? 1 : 0);
      case 'float':
        return (value) => view.setFloat32(this.claim(4), value as number, true);
      case 'double':
        return (value) => view.setFloat64(this.claim(8), value as number, true);
      case 'string':
        return (value) => this.text(value as string);
      case 'enum':
        return (value) => {
          const index = avro.symbols.indexOf(value as string);
          if (index < 0) throw mismatch(field, `'${value}'`, avro);
          this.number(index);
        };
      case 'bytes':
      case 'fixed':
        return (value) => {
          const { length } = value as Uint8Array;
          if (avro.typeName !== 'fixed') this.number(length);
          else if (length !== avro.size) throw mismatch(field, `${length} bytes`, avro);
          this.raw(value as Uint8Array);
        };
      default:
        return (value) => this.number(value as Long);
    }
  }
}
