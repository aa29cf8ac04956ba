import {
  BIGDECIMAL,
  BIGINTEGER,
  bagOf,
  CHARARRAY,
  DATETIME,
  DOUBLE,
  FLOAT,
  INT,
  LONG,
  type Type,
  unnamedTuple,
} from '../../values/types.ts';
import type { FunctionDefinition, FunctionTable } from '../definition.ts';
import { scalar } from '../overloads.ts';
import { aggregates } from './aggregates.ts';
import { concat } from './concat.ts';
import { math } from './math.ts';
import { rounding } from './rounding.ts';
import { sizes } from './sizes.ts';

const NUMBERS = { Int: INT, Long: LONG, Float: FLOAT, Double: DOUBLE, BigInteger: BIGINTEGER, BigDecimal: BIGDECIMAL };
const ORDERED = { ...NUMBERS, String: CHARARRAY, DateTime: DATETIME };
const FRACTIONS = { Float: FLOAT, Double: DOUBLE };
const COLLECTIONS = ['Bag', 'Map', 'Tuple'];

/** The classes that Pig picks for each type of argument. A script may also name them itself. */
export function typedForms(): FunctionTable {
  const general = { ...aggregates(), ...concat(), ...math(), ...rounding(), ...sizes() };
  const table: Record<string, FunctionDefinition> = {};
  const add = (name: string, suffix: string, types: Record<string, Type>, wrap = (type: Type): Type => type): void => {
    for (const [prefix, type] of Object.entries(types)) {
      table[prefix + suffix] = {
        summary: `${name} for ${type.kind} values.`,
        forms: [`as ${name}`],
        bind: (call) =>
          general[name].bind({
            ...call,
            args: call.args.map((arg, index) =>
              index === 0 && isUntyped(arg.type) ? { ...arg, type: wrap(type) } : arg,
            ),
          }),
      };
    }
  };
  const inBag = (type: Type): Type => bagOf(unnamedTuple([type]));
  add('SUM', 'Sum', NUMBERS, inBag);
  add('AVG', 'Avg', NUMBERS, inBag);
  add('MIN', 'Min', ORDERED, inBag);
  add('MAX', 'Max', ORDERED, inBag);
  add('ABS', 'Abs', NUMBERS);
  add('ROUND', 'Round', FRACTIONS);
  add('ROUND_TO', 'RoundTo', FRACTIONS);
  add('CONCAT', 'Concat', { String: CHARARRAY });
  add('SIZE', 'Size', { String: CHARARRAY });
  for (const prefix of COLLECTIONS)
    table[`${prefix}Size`] = { ...general.SIZE, summary: `SIZE for a ${prefix.toLowerCase()}.`, forms: ['as SIZE'] };
  table.ConstantSize = scalar('Gives 1 for any value.', { takes: { value: 'any' }, returns: LONG, run: () => 1 });
  return table;
}

/** Untyped values are read as the type in the function's name. */
function isUntyped(type: Type): boolean {
  if (type.kind !== 'bag') return type.kind === 'bytearray';
  return type.tuple.fields?.every((field) => field.type.kind === 'bytearray') ?? true;
}
