import { locate } from '../../diagnostics/render.ts';
import type { Node } from '../../plan/nodes.ts';
import { assertedBy, isRandomSample, rowsAt, type Trace, tellingRows } from './rows.ts';

/** What a node's table does not tell. `sampled` is the trace of the whole sample, and `shown` that of the tables. */
export function notesOn(node: Node, sampled: Trace, shown: Trace): string[] {
  const failure = shown.get(node)?.failure ?? sampled.get(node)?.failure;
  if (failure) return [`this step fails on the sample: ${failure}`];
  if (isRandomSample(node)) return ['a real run picks rows at random; here all are kept'];
  if (assertedBy(node)) {
    const broken = sampled.get(node)?.rejected?.filter((row) => !row.madeUp).length ?? 0;
    const rows = broken === 1 ? '1 sampled row breaks' : `${broken} sampled rows break`;
    return broken === 0 ? [] : [`${rows} the ASSERT on line ${locate(node.span).line}, which would stop a real run`];
  }
  if (shown.get(node)?.cut) return ['this step gives too many rows to follow, so later steps see only some'];
  const isReached = node.inputs.every((input) => rowsAt(shown, input).length > 0);
  if (!isReached || tellingRows(shown, node).length > 0) return [];
  if (node.kind === 'filter') return ['no sampled row passes, and none that does could be made up'];
  if (node.kind === 'join' || node.kind === 'group')
    return ['no sampled rows match, and none that do could be made up'];
  return node.kind === 'expand' ? ['FLATTEN gives no rows, since every sampled bag is empty'] : [];
}
