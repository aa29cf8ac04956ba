import { PigError } from '../../diagnostics/diagnostic.ts';
import { DateTime } from '../../values/datetime.ts';
import type { Decimal } from '../../values/decimal.ts';
import { typeOfDynamic, untag } from '../../values/dynamic.ts';
import { floatText } from '../../values/float-text.ts';
import type { Type } from '../../values/types.ts';
import type { Value } from '../../values/value.ts';
import { systemZone } from '../../values/zone.ts';

export type Kind = Type['kind'];

/** A value in a form that JSON keeps exactly. A number is an int; bytes are Latin-1 text; a datetime is its millis. */
export type Cell = null | boolean | number | string | readonly [kind: Kind, text: string];
export type Row = readonly Cell[];

export function refuseNested(kind: Kind): void {
  if (kind !== 'tuple' && kind !== 'bag' && kind !== 'map') return;
  throw new PigError('cannot-store', `DBStorage cannot store a ${kind}`, {
    hint: 'FLATTEN it, or turn it into a chararray',
  });
}

export function cellOf(value: Value, type: Type): Cell {
  if (value === null) return null;
  const { kind } = type.kind === 'bytearray' ? typeOfDynamic(value) : type;
  switch (kind) {
    case 'boolean':
    case 'int':
    case 'chararray':
      return value as boolean | number | string;
    case 'bytearray':
      return [kind, Buffer.from(value as Uint8Array).toString('latin1')];
    case 'datetime':
      return [kind, String((value as DateTime).millis)];
    case 'bigdecimal':
      return [kind, (value as Decimal).toPlainString()];
    case 'float':
      return [kind, floatText(untag(value) as number)];
    default:
      refuseNested(kind);
      return [kind, Object.is(untag(value), -0) ? '-0' : String(untag(value))];
  }
}

export function kindOf(cell: NonNullable<Cell>): Kind {
  if (typeof cell === 'object') return cell[0];
  return typeof cell === 'string' ? 'chararray' : typeof cell === 'number' ? 'int' : 'boolean';
}

export const bytesOf = (text: string): Buffer => Buffer.from(text, 'latin1');

/** ISO 8601 in this machine's zone, which is where JDBC shows a timestamp. */
export const localTimeOf = (millis: string): string => new DateTime(Number(millis), systemZone()).toString();
