import type { Call } from '../../values/signature.ts';
import { CHARARRAY, DOUBLE } from '../../values/types.ts';
import type { FunctionTable, Implementation, TaskContext } from '../definition.ts';
import { scalar } from '../overloads.ts';
import { badOptions } from './arguments.ts';
import { computed } from './results.ts';

const MULTIPLIER = 0x5deece66dn;
const STATE_BITS = 48;

/** The numbers of Java's `new Random(seed).nextDouble()`. */
function javaRandom(seed: bigint): () => number {
  let state = BigInt.asUintN(STATE_BITS, seed ^ MULTIPLIER);
  const next = (bits: number): number => {
    state = BigInt.asUintN(STATE_BITS, state * MULTIPLIER + 11n);
    return Number(state >> BigInt(STATE_BITS - bits));
  };
  return () => (next(26) * 2 ** 27 + next(27)) / 2 ** 53;
}

function random(context: TaskContext, call: Call): Implementation {
  if (call.options.length === 0) return () => context.random();
  if (!/^[+-]?\d+$/.test(call.options[0])) throw badOptions(call, "RANDOM('42')");
  return perTask(context, () => javaRandom(BigInt(call.options[0])));
}

/** Starts a sequence afresh in each task, so that results do not depend on which thread runs it. */
function perTask<Item>(context: TaskContext, start: () => () => Item): () => Item {
  let task = context.taskId;
  let next = start();
  return () => {
    if (task !== context.taskId) {
      task = context.taskId;
      next = start();
    }
    return next();
  };
}

function uniqueId(context: TaskContext): Implementation {
  return perTask(context, () => {
    let sequence = 0;
    return (): string => `${context.taskId}-${sequence++}`;
  });
}

export const generators = (): FunctionTable => ({
  RANDOM: scalar("Gives a random number from 0 up to 1. DEFINE can give it a seed: `RANDOM('42')`.", {
    takes: {},
    returns: DOUBLE,
    volatile: true,
    create: random,
  }),
  UniqueID: scalar('Gives each row a different text, made of the numbers of its task and of the row.', {
    takes: {},
    returns: computed('chararray', () => ({ name: 'uniqueid', type: CHARARRAY })),
    volatile: true,
    create: uniqueId,
  }),
});
