import { PigError } from '../../diagnostics/diagnostic.ts';
import { caster } from '../../values/cast.ts';
import { equality } from '../../values/compare.ts';
import { typeOfDynamic } from '../../values/dynamic.ts';
import { isNumeric } from '../../values/schema.ts';
import { BYTEARRAY, CHARARRAY, DOUBLE, type Type } from '../../values/types.ts';
import type { Dynamic, Value } from '../../values/value.ts';
import { dynamicArguments } from '../builtin/arguments.ts';
import type { FunctionDefinition, FunctionTable } from '../definition.ts';
import { TAKES_NULLS } from '../overloads.ts';

/** Gives the position of the argument that is the result: null after a null, and undefined after a wrong type. */
type Chooser = (args: readonly Dynamic[]) => number | null | undefined;

/** Pig casts none of the arguments of these functions, so each is judged by its own type. */
function choosing(summary: string, form: string, least: 3 | 4, choose: Chooser): FunctionDefinition {
  return {
    summary,
    forms: [`(${form}) → chararray`],
    bind({ name, args }) {
      const shortName = name.slice(name.lastIndexOf('.') + 1);
      if (args.length < least || (args.length - least) % 2 !== 0) {
        throw new PigError('wrong-arguments', `${shortName} cannot take ${args.length} arguments`, {
          hint: `it takes (${form})`,
        });
      }
      const takes: Type[] = args.map(({ type }) => type);
      return {
        takes,
        returns: { type: CHARARRAY },
        convention: TAKES_NULLS,
        create(context) {
          const tag = dynamicArguments(takes);
          return (...given: Value[]): Value => {
            const values = tag(given);
            const chosen = values[0] === null ? null : choose(values);
            const result = typeof chosen === 'number' ? values[chosen] : chosen;
            if (result === null || typeof result === 'string') return result;
            context.warn(`${shortName} was given an argument of the wrong type`);
            return null;
          };
        },
      };
    },
  };
}

function decoder(): Chooser {
  const equal = equality(BYTEARRAY);
  return (args) => {
    for (let index = 1; index < args.length - 1; index += 2) {
      if (args[index] === null) return null;
      if (equal(args[index], args[0])) return index + 1;
    }
    return args.length - 1;
  };
}

function binner(): Chooser {
  const toDouble = caster(BYTEARRAY, DOUBLE);
  const numberOf = (value: Dynamic): number | undefined =>
    isNumeric(typeOfDynamic(value)) ? (toDouble(value) as number) : undefined;
  return (args) => {
    const value = numberOf(args[0]);
    for (let index = 2; index < args.length; index += 2) {
      if (args[index] === null) return null;
      const limit = numberOf(args[index]);
      if (value === undefined || limit === undefined) return undefined;
      if (value <= limit) return index - 1;
    }
    return args.length - 1;
  };
}

function firstTrue(args: readonly Dynamic[]): ReturnType<Chooser> {
  for (let index = 0; index < args.length - 1; index += 2) {
    if (args[index] === true) return index + 1;
    if (args[index] !== false) return args[index] === null ? null : undefined;
  }
  return args.length - 1;
}

export const decode = (): FunctionTable => ({
  Decode: choosing(
    'Gives the label after the first candidate that has the type and value of the first argument, or else the last label.',
    'value: any, candidate: any, label: chararray, ..., otherwise: chararray',
    4,
    decoder(),
  ),
  Bin: choosing(
    'Gives the label before the first limit that a number does not exceed, or else the last label.',
    'value: number, label: chararray, limit: number, ..., otherwise: chararray',
    4,
    binner(),
  ),
  BinCond: choosing(
    'Gives the label after the first true condition, or else the last label.',
    'condition: boolean, label: chararray, ..., otherwise: chararray',
    3,
    firstTrue,
  ),
});
