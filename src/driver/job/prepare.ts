import { type OptimizedPlan, optimize } from '../../plan/rules/index.ts';
import type { Job } from '../job-types.ts';
import { RunningOutput } from './outputs.ts';

/** A job's plan after the rules that its properties allow, and its outputs over that plan. */
export function prepare({ outputs, properties }: Pick<Job, 'outputs' | 'properties'>): {
  plan: OptimizedPlan;
  outputs: RunningOutput[];
} {
  const disabled = properties.get('pig.optimizer.rules.disabled')?.split(',') ?? [];
  if (properties.get('trotter.strict') === 'true') disabled.push('ColumnMapKeyPrune');
  const plan = optimize(
    outputs.map(({ output }) => output.rows),
    disabled,
  );
  const parallel = Math.floor(Number(properties.get('default_parallel')));
  const files = parallel > 0 ? parallel : undefined;
  return { plan, outputs: outputs.map((output, index) => new RunningOutput(output, plan.roots[index], files)) };
}
