import { listOfPlaces, putCharSet } from '../../runtime/char-sets.ts';
import { allocate, i32, kernels, u8 } from '../../runtime/heap.ts';
import { keep, sliceResult, textAt } from '../../runtime/scratch.ts';
import type { Call } from '../../values/signature.ts';
import { bagOf, CHARARRAY, type Field, tupleOf } from '../../values/types.ts';
import type { FunctionTable, Implementation } from '../definition.ts';
import { type Overload, scalar } from '../overloads.ts';

const DEFAULT_SEPARATORS = ' ",()*';

type Splitter = (start: number, end: number) => number;

function asciiSplitter(separators: string, table: number): Splitter {
  putCharSet(table, separators);
  return (start, end) => {
    const list = listOfPlaces(end - start);
    const listEnd = kernels.splitTokens(start, end, table, list);
    keep(listEnd);
    return sliceResult(list, listEnd);
  };
}

function unicodeSplitter(separators: string): Splitter {
  const set = new Set(separators);
  return (start, end) => {
    const list = listOfPlaces(end - start);
    let next = list >> 2;
    let at = start;
    for (const char of textAt(start, end)) {
      const inToken = (next - (list >> 2)) % 2 === 1;
      if (set.has(char) === inToken) i32[next++] = at;
      at += Math.max(1, Math.clz32(~(u8[at] << 24)));
    }
    if ((next - (list >> 2)) % 2 === 1) i32[next++] = end;
    keep(next << 2);
    return sliceResult(list, next << 2);
  };
}

function splitter(separators: string, table: number): Splitter {
  return /^\p{ASCII}*$/u.test(separators) ? asciiSplitter(separators, table) : unicodeSplitter(separators);
}

function withSeparators(call: Call): Implementation {
  const table = allocate(16);
  const { literal } = call.args[1];
  if (typeof literal === 'string') return splitter(literal, table);
  return (start: number, end: number, separators: number, separatorsEnd: number): number =>
    splitter(textAt(separators, separatorsEnd), table)(start, end);
}

const tokens: Pick<Overload, 'returns' | 'convention'> = {
  convention: { kind: 'pieces' },
  returns: {
    shown: '{(token: chararray)}',
    field: ({ args }: Call): Field => ({
      name: `bag_of_tokenTuples_from_${args[0].name ?? 'null'}`,
      type: bagOf(tupleOf([{ name: 'token', type: CHARARRAY }]), 'tuple_of_tokens'),
    }),
  },
};

export const tokenize = (): FunctionTable => ({
  TOKENIZE: scalar(
    'Splits text into a bag of words, at any of the separators: by default a space and `",()*`.',
    { ...tokens, takes: { text: CHARARRAY }, create: () => splitter(DEFAULT_SEPARATORS, allocate(16)) },
    { ...tokens, takes: { text: CHARARRAY, separators: CHARARRAY }, create: (_, call) => withSeparators(call) },
  ),
});
