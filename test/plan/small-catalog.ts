import { PigError } from '../../src/diagnostics/diagnostic.ts';
import type { Catalog } from '../../src/plan/catalog.ts';
import { sameType } from '../../src/values/schema.ts';
import type { Argument, Call, LoaderSignature, Signature } from '../../src/values/signature.ts';
import {
  BOOLEAN,
  BYTEARRAY,
  bagOf,
  CHARARRAY,
  DATETIME,
  DOUBLE,
  type Field,
  fieldType,
  LONG,
  mapOf,
  OPEN_TUPLE,
  type Type,
  tupleOf,
  unnamedTuple,
} from '../../src/values/types.ts';

type Typing = (args: readonly Argument[]) => Field;

function always(type: Type): Typing {
  return () => ({ type });
}

function aggregate(result: (item: Type) => Type): Typing {
  return ([bag]) => {
    if (bag?.type.kind !== 'bag') throw new PigError('wrong-arguments', 'an aggregate needs a bag');
    const item = fieldType(bag.type.tuple, 0);
    return { type: result(item.kind === 'bytearray' ? DOUBLE : item) };
  };
}

function shared(args: readonly Argument[]): Type | undefined {
  return args.every(({ type }) => sameType(type, args[0].type)) ? args[0]?.type : undefined;
}

const TYPINGS: Record<string, Typing> = {
  $assert: always(BOOLEAN),
  $matches: always(BOOLEAN),
  $entries: ([{ type }]) => ({ type: bagOf(unnamedTuple([CHARARRAY, type.kind === 'map' ? type.value : BYTEARRAY])) }),
  $flatten: always(bagOf(OPEN_TUPLE)),
  COUNT: aggregate(() => LONG),
  COUNT_STAR: aggregate(() => LONG),
  AVG: aggregate(() => DOUBLE),
  SUM: aggregate((item) => (item.kind === 'int' ? LONG : item)),
  MIN: aggregate((item) => item),
  MAX: aggregate((item) => item),
  IsEmpty: always(BOOLEAN),
  RANDOM: always(DOUBLE),
  ABS: always(DOUBLE),
  ROUND: always(LONG),
  SIZE: always(LONG),
  UPPER: always(CHARARRAY),
  LOWER: always(CHARARRAY),
  SUBSTRING: always(CHARARRAY),
  STRSPLIT: always(OPEN_TUPLE),
  ToDate: always(DATETIME),
  CONCAT: (args) => ({ type: shared(args)?.kind === 'bytearray' ? BYTEARRAY : CHARARRAY }),
  TOKENIZE: always(bagOf(tupleOf([{ name: 'token', type: CHARARRAY }]))),
  TOMAP: (args) => ({ type: mapOf(shared(args.filter((_, index) => index % 2 === 1)) ?? BYTEARRAY) }),
  TOBAG: (args) => {
    const type = shared(args);
    return { type: bagOf(type?.kind === 'tuple' ? type : type ? unnamedTuple([type]) : OPEN_TUPLE) };
  },
};

/** Knows the result types of a few functions and reads every file as lines of text, so the binder is tested alone. */
export const smallCatalog: Catalog = {
  async signature({ name, args }: Call): Promise<Signature> {
    if (!Object.hasOwn(TYPINGS, name)) throw new PigError('unknown-function', `no function is called '${name}'`);
    const takes = args.map(({ type }) => type);
    return { takes, returns: TYPINGS[name](args), convention: { kind: 'boxed', nulls: 'pass' } };
  },
  async loader(): Promise<LoaderSignature> {
    return { record: { kind: 'tuple', delimiter: 9 } };
  },
  async storer(): Promise<void> {},
};
