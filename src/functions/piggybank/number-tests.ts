import { caster } from '../../values/cast.ts';
import { parseDouble, parseExactLong } from '../../values/parse-number.ts';
import { BOOLEAN, CHARARRAY } from '../../values/types.ts';
import type { Value } from '../../values/value.ts';
import type { FunctionDefinition, FunctionTable } from '../definition.ts';
import { scalar, TAKES_NULLS } from '../overloads.ts';

const PLAIN_NUMBER = /^-?\d+(?:\.\d+)?$/;

function textTest(what: string, test: (text: string) => boolean): FunctionDefinition {
  return scalar(`Tells whether a value's text is ${what}; null gives false.`, {
    takes: { value: 'any' },
    returns: BOOLEAN,
    convention: TAKES_NULLS,
    create: (_context, _call, [type]) => {
      const toText = caster(type, CHARARRAY);
      return (value: Value): boolean => {
        const text = value === null ? null : toText(value);
        return text !== null && test(text as string);
      };
    },
  });
}

function isInt(text: string): boolean {
  const value = parseExactLong(text);
  return typeof value === 'number' && (value | 0) === value;
}

const isDouble = (text: string): boolean => parseDouble(text) !== null;

export const numberTests = (): FunctionTable => ({
  IsNumeric: textTest('digits, with an optional minus sign and fraction', (text) => PLAIN_NUMBER.test(text)),
  IsInt: textTest('an int', isInt),
  IsLong: textTest('a long', (text) => parseExactLong(text) !== null),
  IsFloat: textTest('a float', isDouble),
  IsDouble: textTest('a double', isDouble),
});
