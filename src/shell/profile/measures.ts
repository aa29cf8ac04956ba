import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import type { Secrets } from '../../diagnostics/secrets.ts';
import type { SessionEvent } from '../../driver/events.ts';
import type { StageProfile } from '../../driver/job-types.ts';
import { findNeeds } from '../../plan/needs.ts';
import type { Node } from '../../plan/nodes.ts';
import { type Box, PlanView } from '../../plan/show/index.ts';
import { encloses } from '../../plan/show/origins.ts';

export type JobEvent = Extract<SessionEvent, { kind: 'job' }>;

export interface MeasuredStage extends StageProfile {
  readonly number: number;
  readonly start: Box;
  readonly boxes: readonly Box[];
  readonly fed: readonly Box[];
}

export interface MeasuredStep {
  readonly box: Box;
  /** Absent where they were not counted. */
  readonly rows?: number;
  /** What an output wrote. */
  readonly bytes?: number;
  /** The numbers of the stages that it ran in. */
  readonly stages: readonly number[];
  /** The stages that begin here, whose time and bytes are shown here. */
  readonly starts: readonly MeasuredStage[];
  readonly warnings: readonly Diagnostic[];
}

export interface MeasuredJob {
  readonly steps: readonly MeasuredStep[];
  readonly stages: readonly MeasuredStage[];
  readonly millis: number;
}

export const sum = <Item>(items: readonly Item[], of: (item: Item) => number): number =>
  items.reduce((total, item) => total + of(item), 0);

export function timeText(millis: number): string {
  if (millis < 999.5) return `${millis.toFixed(millis < 10 ? 1 : 0)} ms`;
  const seconds = Math.round(millis / 1000);
  return seconds < 60 ? `${(millis / 1000).toFixed(2)} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** The rows from several sources add up, as in a UNION. A source that is read twice gives the same rows again. */
function rowsOf(node: Node, stages: readonly StageProfile[]): number | undefined {
  const bySource = new Map<Node, number>();
  for (const { source, rows } of stages) {
    const count = rows.get(node);
    if (count !== undefined) bySource.set(source, Math.max(count, bySource.get(source) ?? 0));
  }
  return bySource.size === 0 ? undefined : sum([...bySource.values()], (count) => count);
}

/** Lays what a job measured over the steps of its script. */
export function measure({ outputs, steps, result }: JobEvent, secrets: Secrets): MeasuredJob {
  const { roots, written } = result;
  const view = new PlanView({ roots, needs: findNeeds(roots) }, outputs, steps, (text) => secrets.hide(text));
  const boxesOf = (nodes: Iterable<Node>): Box[] =>
    [...new Set([...nodes].map((node) => view.boxOf(node)))].sort((a, b) => a.id - b.id);
  const stages = result.stages.map((stage, index): MeasuredStage => {
    const ends = roots.flatMap((root, output) => (stage.rows.has(root) ? view.boxOfOutput(output) : []));
    const boxes = [...boxesOf([stage.source, ...stage.rows.keys()]), ...ends];
    return { ...stage, number: index + 1, start: view.boxOf(stage.source), boxes, fed: boxesOf(stage.feeds) };
  });
  const owners = result.warnings.map(({ span }) => span && view.boxes.find((box) => encloses(box.span, span)));
  const measured = view.boxes.map((box): MeasuredStep => {
    const stored = box.output !== undefined && outputs[box.output].target ? written[box.output] : undefined;
    const last = box.output === undefined ? box.nodes[box.nodes.length - 1] : roots[box.output];
    return {
      box,
      rows: stored?.records ?? rowsOf(last, stages),
      bytes: stored?.bytes,
      stages: stages.filter((stage) => stage.boxes.includes(box)).map(({ number }) => number),
      starts: stages.filter((stage) => stage.start === box),
      warnings: result.warnings.filter((_, at) => owners[at] === box).map((warning) => secrets.redact(warning)),
    };
  });
  return { steps: measured, stages, millis: sum(stages, (stage) => stage.millis) };
}
