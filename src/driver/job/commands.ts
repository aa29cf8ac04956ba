import { MB } from '../../runtime/heap.ts';
import type { Flow } from './planner.ts';

/** What Pig gives one map task in local mode, and one reducer. */
const SPLIT_BYTES = 32 * MB;
const REDUCER_BYTES = 1000 * MB;

/**
 * The most tasks that a stage may have. Each runs its own copy of a STREAM's command, and what `sort` or `wc` gives
 * depends on the rows that it sees, so an input is cut no finer than Pig cuts it.
 */
export function mostTasks({ source, readers }: Flow, bytes: number): number {
  const commands = [...readers.keys()].flatMap((node) => (node.kind === 'stream' ? [node.command] : []));
  if (commands.length === 0) return Number.POSITIVE_INFINITY;
  if (commands.some((command) => command.runsAlone)) return 1;
  const isMap = source.kind === 'load' || source.kind === 'checkpoint';
  return Math.max(1, Math.ceil(bytes / (isMap ? SPLIT_BYTES : REDUCER_BYTES)));
}
