import { byRunTimeType, untag } from './dynamic.ts';
import { doubleText, floatText } from './float-text.ts';
import { javaMapOrder } from './map-order.ts';
import { BYTEARRAY, type TupleType, type Type } from './types.ts';
import { decodeUtf8 } from './utf8.ts';
import type { Bag, PigMap, Tuple, Value } from './value.ts';

export { javaMapOrder };

type Printer = (value: Value) => string;

/** Who prints. They differ only in the order of a map's entries. */
type Destination = 'store' | 'dump';

/** Prints a field as PigStorage and DUMP do. Null is empty. */
export function printer(type: Type, destination: Destination = 'store'): Printer {
  switch (type.kind) {
    case 'float':
      return (value) => (value === null ? '' : floatText(value as number));
    case 'double':
      return (value) => (value === null ? '' : doubleText(value as number));
    case 'bytearray':
      return dynamicPrinter(destination);
    case 'tuple':
      return tuplePrinter(type, destination);
    case 'bag':
      return bagPrinter(tuplePrinter(type.tuple, destination));
    case 'map':
      return mapPrinter(printer(type.value, destination), destination);
    default:
      return (value) => (value === null ? '' : String(value));
  }
}

function dynamicPrinter(destination: Destination): Printer {
  const printerFor = byRunTimeType((type) => printer(type, destination));
  return (value) => {
    if (value instanceof Uint8Array) return decodeUtf8(value);
    return value === null ? '' : printerFor(value)(untag(value));
  };
}

function tuplePrinter(type: TupleType, destination: Destination): Printer {
  const fields = (type.fields ?? []).map((field) => printer(field.type, destination));
  const extra = printer(BYTEARRAY, destination);
  return (value) => {
    if (value === null) return '';
    const tuple = value as Tuple;
    let text = '(';
    for (let index = 0; index < tuple.length; index++) {
      if (index > 0) text += ',';
      text += (index < fields.length ? fields[index] : extra)(tuple[index]);
    }
    return `${text})`;
  };
}

function bagPrinter(printTuple: Printer): Printer {
  return (bag) => {
    if (bag === null) return '';
    const tuples: string[] = [];
    for (const tuple of bag as Bag) tuples.push(printTuple(tuple));
    return `{${tuples.join(',')}}`;
  };
}

function mapPrinter(printValue: Printer, destination: Destination): Printer {
  return (map) => {
    if (map === null) return '';
    const entries = javaMapOrder(map as PigMap, destination === 'dump');
    return `[${entries.map(([key, value]) => `${key}#${printValue(value)}`).join(',')}]`;
  };
}
