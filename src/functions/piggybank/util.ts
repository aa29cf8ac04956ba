import { javaTrim } from '../../values/parse-number.ts';
import { CHARARRAY, OPEN_TUPLE, tupleOf } from '../../values/types.ts';
import type { Value } from '../../values/value.ts';
import { dynamicArguments } from '../builtin/arguments.ts';
import { BARE_BAG, bagOfItems } from '../builtin/results.ts';
import type { FunctionTable, TaskContext } from '../definition.ts';
import { scalar, TAKES_NULLS } from '../overloads.ts';
import { decodeQuery } from './logs/url.ts';
import { sameAs } from './reuse.ts';

const QUERY = /[&?](?:as_)?[pq]=([^&"]*)/;
const PUNCTUATION = /[!-/:-@[-`{-~]+/g;
const MAX_QUERY_LENGTH = 80;

function searchQuery(url: string, context: TaskContext): Value {
  if (url === '') return url;
  const encoded = QUERY.exec(javaTrim(url.toLowerCase()))?.[1];
  const query = encoded === undefined ? null : decodeQuery(encoded, context);
  if (query === null) return null;
  return javaTrim(query.replace(PUNCTUATION, ' '))
    .replace(/[\t-\r ]+/g, ' ')
    .slice(0, MAX_QUERY_LENGTH);
}

export const util = (): FunctionTable => ({
  SearchQuery: scalar("Gives the words of a URL's q or p parameter, in lower case and with no punctuation.", {
    takes: { url: CHARARRAY },
    returns: { shown: 'chararray', field: () => ({ name: 'query', type: CHARARRAY }) },
    create: (context) => (url: string) => searchQuery(url, context),
  }),
  ToBag: scalar('Makes a bag with a one-field tuple for each argument, even one that is a tuple.', {
    takes: { value: 'any' },
    repeats: true,
    returns: BARE_BAG,
    convention: TAKES_NULLS,
    create: (_context, _call, takes) => {
      const tag = dynamicArguments(takes);
      return (...values: Value[]) => bagOfItems(tag(values));
    },
  }),
  ToTuple: scalar('Makes a tuple of its arguments.', {
    takes: { value: 'any' },
    repeats: true,
    returns: {
      shown: 'tuple',
      field: ({ args, open }) => ({
        type: open ? OPEN_TUPLE : tupleOf(args.map(({ name, type }) => ({ name, type }))),
      }),
    },
    convention: TAKES_NULLS,
    run: (...values: Value[]) => values,
  }),
  Top: sameAs('TOP'),
});
