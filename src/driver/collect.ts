import { filter } from '../plan/build.ts';
import type { Expr } from '../plan/expr.ts';
import type { Output } from '../plan/nodes.ts';
import { decodeValue, encodeValue } from '../runtime/boxed-payloads.ts';
import { scratch } from '../runtime/scratch.ts';
import { dropClosure, keepClosure } from '../udf/closures.ts';
import type { Signature } from '../values/signature.ts';
import { BOOLEAN } from '../values/types.ts';
import type { Tuple } from '../values/value.ts';
import type { JobOutput } from './job-types.ts';

/** An output whose few rows are kept as boxed tuples, by a filter that lets none through. */
export class Collector implements JobOutput {
  readonly tuples: Tuple[] = [];
  readonly output: Output;
  readonly into = async (): Promise<void> => {};
  readonly close: () => void;

  constructor({ rows, span }: Output) {
    const [type] = rows.columns;
    const shape: Signature = {
      takes: [type],
      returns: { type: BOOLEAN },
      convention: { kind: 'boxed', nulls: 'pass' },
      volatile: true,
    };
    const keep = (tuple: Tuple | null): boolean => {
      // A bag may be a view of memory that is about to be reused.
      const copy = encodeValue(tuple ?? []);
      this.tuples.push(decodeValue(copy) as Tuple);
      scratch.top = copy;
      return false;
    };
    const origin = keepClosure({ summary: '', forms: [], bind: () => ({ ...shape, create: () => keep }) });
    const kept: Expr = {
      kind: 'call',
      type: BOOLEAN,
      call: { name: 'keep', options: [], args: [{ type }] },
      signature: { ...shape, origin },
      args: [{ kind: 'column', index: 0, depth: 0, type, args: [] }],
      span,
    };
    this.output = { rows: filter(rows, kept, span), span };
    this.close = () => dropClosure(origin);
  }
}
