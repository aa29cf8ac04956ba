import type { Apply } from '../../plan/nodes.ts';
import { choose } from '../code.ts';
import { homed } from '../convert.ts';
import { argumentTuple, implementationOf } from '../expressions/calls.ts';
import { guard } from '../expressions/logic.ts';
import type { Scope } from '../expressions/scope.ts';
import type { Pipeline } from '../pipeline.ts';
import type { Port } from '../ports.ts';
import { eachRecord } from '../records/loops.ts';
import { writeRecord } from '../records/writing.ts';
import { boxed } from '../val.ts';
import { carriedPayload } from './limit.ts';

interface Batch {
  readonly region: string;
  /** For each call: its implementation, and a list that tells for each row whether it was made. */
  readonly calls: readonly { readonly name: string; readonly site: number; readonly made: string }[];
}

function declareBatch(pipeline: Pipeline, node: Apply, port: Port): Batch {
  const { code } = pipeline;
  const calls = node.calls.map(({ call }) => ({ ...implementationOf(code, call), made: code.declare('[]', 'made') }));
  const resume = code.function('resume', 2, (start, end) => {
    const row = code.let('0', 'row');
    const answers = calls.map(({ name, site }) => ({
      results: code.const(`(task.site = ${site}, ${name}.run())`, 'results'),
      next: code.let('0', 'next'),
    }));
    eachRecord(code, start, end, (record) => {
      const results = node.calls.map(({ call, when }, index) => {
        const result = `${answers[index].results}[${answers[index].next}++]`;
        const val = homed(
          code,
          boxed(call.type, code.const(choose(when ? `${calls[index].made}[${row}]` : 'true', result, 'null'))),
        );
        return () => val;
      });
      code.line(`${row}++;`);
      pipeline.produce(node, [...pipeline.readRow(port, record), ...results]);
    });
    for (const { made } of calls) code.line(`${made}.length = 0;`);
  });
  const region = code.declare(`Region.feeding(BATCH_BYTES, ${resume})`, 'batch');
  pipeline.finishes.push({ node, statement: `${region}.flush();` });
  return { region, calls };
}

/** Rows wait in a batch while their arguments gather, and go on when the results have come. */
export function writeApply(pipeline: Pipeline, node: Apply, scope: Scope): void {
  const { code } = pipeline;
  const port = pipeline.once(
    node.calls,
    (): Port => ({ node, input: 0, exchange: { id: 0, buckets: 1 }, inKeyOrder: false, blocks: [] }),
  );
  const payload = carriedPayload(pipeline, port, scope.row);
  const { region, calls } = pipeline.once(node, () => declareBatch(pipeline, node, port));
  // Making room may run the batch, so the row's own arguments are added afterwards.
  writeRecord(code, region, [], payload);
  const isFull = code.let('false');
  for (const [index, { call, when }] of node.calls.entries()) {
    const { name, made } = calls[index];
    const add = (): void => code.line(`if (${name}.add(${argumentTuple(scope, call)})) ${isFull} = true;`);
    if (when === undefined) add();
    else {
      const wanted = code.let('false');
      guard(scope, when, () => {
        add();
        code.line(`${wanted} = true;`);
      });
      code.line(`${made}.push(${wanted});`);
    }
  }
  code.line(`if (${isFull}) ${region}.flush();`);
}
