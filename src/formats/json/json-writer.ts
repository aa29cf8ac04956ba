import { PigError } from '../../diagnostics/diagnostic.ts';
import { u8 } from '../../runtime/heap.ts';
import { printDouble, printFloat, printLong } from '../../runtime/printing.ts';
import type { Region } from '../../runtime/region.ts';
import { putText } from '../../runtime/scratch.ts';
import { javaMapOrder, printer } from '../../values/print.ts';
import { BYTEARRAY, type Schema, type TupleType, type Type } from '../../values/types.ts';
import type { Bag, Long, PigMap, Tuple, Value } from '../../values/value.ts';
import { BACKSLASH, quoted } from './escapes.ts';
import { QUOTE } from './scanner.ts';

type Write = (value: Value) => void;

/** Pig escapes control characters, and both halves of a surrogate pair. */
const UNSAFE = /["\\]|[^ -\ud7ff\ue000-\uffff]/g;
/** Room for a number, and for the kernels to run over its end. */
const NUMBER_SIZE = 64;

/** Pig names a field that has no name by its kind, and numbers each kind from 0. */
function keysOf(schema: Schema): string[] {
  const counts = new Map<string, number>();
  return schema.map(({ name, type: { kind } }) => {
    if (name !== undefined) return name;
    const stem = kind === 'tuple' || kind === 'bag' || kind === 'map' ? kind : 'val';
    const number = counts.get(stem) ?? 0;
    counts.set(stem, number + 1);
    return `${stem}_${number}`;
  });
}

/** Java's `toString`, which shows a map as `{k=v, l=w}`. */
function javaPrinter(type: Type): (value: Value) => string {
  const print = printer(type);
  if (type.kind !== 'map' && type.kind !== 'bytearray') return print;
  let printInner: ((value: Value) => string) | undefined;
  const printEntry = ([key, value]: [string, Value]): string => {
    printInner ??= javaPrinter(type.kind === 'map' ? type.value : BYTEARRAY);
    return `${key}=${value === null ? 'null' : printInner(value)}`;
  };
  return (value) => (value instanceof Map ? `{${javaMapOrder(value).map(printEntry).join(', ')}}` : print(value));
}

/** Makes writers of values as JsonStorage's JSON. */
export class JsonWriter {
  private readonly output: Region;

  constructor(output: Region) {
    this.output = output;
  }

  raw(text: string): void {
    this.output.at = putText(this.output.reserve(text.length * 3), text);
  }

  tupleWriter({ fields }: TupleType, label: string): Write {
    if (fields === undefined) {
      return () => {
        throw new PigError('schema-needed', `JsonStorage needs the names of the fields inside ${label}`, {
          hint: 'declare them with AS, as in t:(x:int, y:int) or b:{(x:int)}',
        });
      };
    }
    const keys = keysOf(fields);
    const leads = keys.map((key, index) => Buffer.from(`${index === 0 ? '{' : ','}${quoted(key, UNSAFE)}:`));
    const writers = fields.map(({ type }, index) => this.writer(type, keys[index]));
    const { output } = this;
    return (tuple) => {
      for (let index = 0; index < writers.length; index++) {
        const lead = leads[index];
        const at = output.reserve(lead.length);
        for (let place = 0; place < lead.length; place++) u8[at + place] = lead[place];
        output.at = at + lead.length;
        const value = (tuple as Tuple)[index] ?? null;
        if (value === null) this.raw('null');
        else writers[index](value);
      }
      this.raw(writers.length === 0 ? '{}' : '}');
    };
  }

  private writer(type: Type, label: string): Write {
    const { output } = this;
    switch (type.kind) {
      case 'int':
      case 'long':
        return (value) => {
          output.at = printLong(output.reserve(NUMBER_SIZE), value as Long);
        };
      case 'float':
      case 'double': {
        const print = type.kind === 'float' ? printFloat : printDouble;
        return (value) => {
          if (Number.isFinite(value)) output.at = print(output.reserve(NUMBER_SIZE), value as number);
          else this.string(String(value));
        };
      }
      case 'boolean':
      case 'biginteger':
      case 'bigdecimal':
        return (value) => this.raw(String(value));
      case 'chararray':
        return (value) => this.string(value as string);
      case 'datetime':
      case 'bytearray': {
        const print = javaPrinter(type);
        return (value) => this.string(print(value));
      }
      case 'tuple':
        return this.tupleWriter(type, label);
      case 'bag':
        return this.bagWriter(this.tupleWriter(type.tuple, label));
      case 'map':
        return this.mapWriter(javaPrinter(type.value));
    }
  }

  private bagWriter(writeTuple: Write): Write {
    return (bag) => {
      let count = 0;
      for (const tuple of bag as Bag) {
        this.raw(count++ === 0 ? '[' : ',');
        writeTuple(tuple);
      }
      this.raw(count === 0 ? '[]' : ']');
    };
  }

  private mapWriter(print: (value: Value) => string): Write {
    return (map) => {
      let count = 0;
      for (const [key, value] of javaMapOrder(map as PigMap)) {
        this.raw(count++ === 0 ? '{' : ',');
        this.string(key);
        this.raw(':');
        if (value === null) this.raw('null');
        else this.string(print(value));
      }
      this.raw(count === 0 ? '{}' : '}');
    };
  }

  private string(text: string): void {
    const { output } = this;
    let at = output.reserve(text.length + 2);
    u8[at++] = QUOTE;
    for (let index = 0; index < text.length; index++) {
      const unit = text.charCodeAt(index);
      if (unit < 0x20 || unit > 0x7f || unit === QUOTE || unit === BACKSLASH) {
        this.raw(quoted(text, UNSAFE));
        return;
      }
      u8[at++] = unit;
    }
    u8[at] = QUOTE;
    output.at = at + 1;
  }
}
