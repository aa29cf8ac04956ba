import { PigError } from '../../../diagnostics/diagnostic.ts';
import { closest } from '../../../diagnostics/suggest.ts';
import type { Argument, Call } from '../../../values/signature.ts';
import { bagOf, CHARARRAY, INT, OPEN_TUPLE } from '../../../values/types.ts';
import type { Bag, Value } from '../../../values/value.ts';
import type { Binding, FunctionDefinition, Implementation } from '../../definition.ts';
import { distance, TAKES_NULLS } from '../../overloads.ts';
import { derivedBag } from '../derived-bag.ts';
import { aggregateWindows } from './aggregates.ts';
import { neighbourWindows } from './neighbours.ts';
import { rankingWindows } from './ranking.ts';
import { resultBag, resultField } from './result-type.ts';
import { type Pass, UNBOUNDED, type WindowBinder } from './window.ts';

function findWindow({ literal }: Argument): [string, WindowBinder] {
  if (typeof literal !== 'string') {
    throw new PigError('wrong-arguments', "Over's second argument must be a function's name in quotes", {
      hint: "for example, Over(sorted.amount, 'sum(long)')",
    });
  }
  const windows = [...neighbourWindows(), ...rankingWindows(), ...aggregateWindows()];
  const found = windows.find(([name]) => name === literal.toLowerCase());
  if (found !== undefined) return found;
  const names = windows.map(([name]) => name);
  const near = closest(literal, names);
  throw new PigError('unknown-function', `Over has no function '${literal}'`, {
    hint: near ? `did you mean '${near}'?` : `it has ${names.join(', ')}`,
  });
}

function implement(pass: Pass): Implementation {
  return (
    bag: Bag | null,
    _name: string,
    before: number | null = UNBOUNDED,
    after: number | null = 0,
    ...extras: Value[]
  ): Value => {
    if (bag === null || before === null || after === null) return null;
    return derivedBag(bag.size, () => {
      const valueAt = pass(bag, { before, after }, extras);
      return (row) => [valueAt(row)];
    });
  };
}

function bind(call: Call): Binding | undefined {
  const { args } = call;
  if (args.length < 2 || distance(args[0], 'bag') === undefined) return undefined;
  const bag = args[0].type.kind === 'bag' ? args[0].type : bagOf(OPEN_TUPLE);
  const [name, bindWindow] = findWindow(args[1]);
  const window = bindWindow(bag.tuple, args.slice(4), name);
  const wanted = [bag, CHARARRAY, INT, INT, ...window.takes];
  const takes = args.map((arg, index) => wanted[index] ?? arg.type);
  if (args.some((arg, index) => distance(arg, takes[index]) === undefined)) return undefined;
  const result = resultField(call, bag.tuple, window.gives, name);
  return {
    takes,
    returns: resultBag(call, result),
    convention: TAKES_NULLS,
    create: (context) => implement(window.create(result.type, context)),
  };
}

export const over = (): FunctionDefinition => ({
  summary:
    "Gives a window function's value for each tuple of a sorted bag: count, sum(type), avg(type), min(type), " +
    'max(type), row_number, rank, dense_rank, percent_rank, cume_dist, ntile, lead, lag, first_value or last_value.',
  forms: [
    '(sorted: bag, function: chararray) → bag',
    '(sorted: bag, function: chararray, rowsBefore: int, rowsAfter: int, argument: any, ...) → bag',
  ],
  bind,
});
