import { type JoinMethod, SCALAR } from '../../compile/ports.ts';
import { PigError } from '../../diagnostics/diagnostic.ts';
import { loadsOf } from '../../plan/graph.ts';
import type { Join, Load, Output } from '../../plan/nodes.ts';
import { type Box, operationText, PlanView } from '../../plan/show/index.ts';
import { bytesText, counted } from '../../plan/show/words.ts';
import type { Step } from '../../plan/step.ts';
import { divide } from '../job/budget.ts';
import type { RunningOutput } from '../job/outputs.ts';
import type { Sink } from '../job/planner.ts';
import { partitioningOf } from '../job/ports.ts';
import { prepare } from '../job/prepare.ts';
import { sizeOfFiles } from '../job/splits.ts';
import type { Resources } from '../job-types.ts';
import { filesOf } from '../preflight.ts';
import type { Workspace } from '../workspace.ts';
import { type ExpectedStage, forecast } from './forecast.ts';

/** What an input that cannot be found is taken to hold. */
const ASSUMED_BYTES = 2 ** 30;

/** One stage, in words. */
export interface StageText {
  readonly reads: string;
  /** The titles of the steps that run fused in it. */
  readonly runs: readonly string[];
  readonly joins: readonly string[];
  readonly writes: readonly string[];
}

/** All that EXPLAIN says, in any format. */
export interface Explanation {
  readonly boxes: readonly Box[];
  readonly stages: readonly StageText[];
}

export interface Subject {
  readonly outputs: readonly Output[];
  readonly steps: readonly Step[];
  readonly workspace: Workspace;
  readonly resources: Resources;
}

const METHODS: Readonly<Record<JoinMethod['kind'], (held: string) => string>> = {
  broadcast: (held) => `by broadcast: each thread holds all of ${held}`,
  hash: (held) => `by hash: each bucket of ${held} becomes a table`,
  sort: () => 'by sorting both sides',
  range: (held) => `by range: each task searches ${held}`,
};

export function explanationOf({ outputs, steps, workspace, resources }: Subject): Explanation {
  const { properties, secrets } = workspace;
  const job = prepare({ outputs: outputs.map((output) => ({ output, into: '' })), properties });
  const view = new PlanView(job.plan, outputs, steps, (text) => secrets.hide(text));
  const inputs = new Map(loadsOf(job.outputs).map((load) => [load, inputOf(load)]));
  const expected = forecast(job.outputs, divide(resources), (load) => inputs.get(load)?.bytes ?? ASSUMED_BYTES);
  const writers = new Map<object, number[]>();
  const stages = expected.map((stage, index): StageText => {
    const { source } = stage.flow;
    const from = [...new Set(writers.get(source))];
    for (const sink of stage.sinks) {
      if ('node' in sink && sink.input !== SCALAR)
        writers.set(sink.node, [...(writers.get(sink.node) ?? []), index + 1]);
    }
    const box = view.boxOf(source);
    const reads =
      source.kind === 'load'
        ? `${box.operations[0].detail} (${inputs.get(source)?.text})`
        : `the rows of stage${from.length > 1 ? 's' : ''} ${from.join(', ')}`;
    return { reads, ...workOf(stage, view, job.outputs) };
  });
  return { boxes: view.boxes, stages };
}

/** Lists a LOAD's files, and opens none. */
function inputOf(load: Load): { bytes: number; text: string } {
  if (load.rows) return { bytes: 0, text: 'in memory' };
  try {
    const files = filesOf(load);
    const bytes = sizeOfFiles(files);
    return { bytes, text: `${counted(files.length, 'file')}, ${bytesText(bytes)}` };
  } catch (error) {
    if (!(error instanceof PigError)) throw error;
    return { bytes: ASSUMED_BYTES, text: `not found, so taken as ${bytesText(ASSUMED_BYTES)}` };
  }
}

function workOf(stage: ExpectedStage, view: PlanView, outputs: readonly RunningOutput[]): Omit<StageText, 'reads'> {
  const joinText = ([join, { kind, build }]: [Join, JoinMethod]): string =>
    `${view.boxOf(join).title} ${METHODS[kind](view.boxOf(join.inputs[build]).title)}`;
  const sinkText = (sink: Sink): string => {
    if ('rows' in sink) {
      const files = sink.parallel ? `, as ${counted(sink.parallel.files, 'file')}` : '';
      return operationText(view.boxOfOutput(outputs.indexOf(sink)).operations[0]) + files;
    }
    const { node, input, exchange } = sink;
    const { title } = view.boxOf(node);
    if (input === SCALAR) return `${title}, to be read as a scalar`;
    const how = partitioningOf(node) === 'range' ? 'by ranges of keys, found from a sample' : 'by hash';
    const buckets = exchange.buckets > 1 ? `, in ${exchange.buckets} buckets ${how}` : '';
    const merged = node.kind === 'aggregate' ? ', merged as they come' : '';
    const side = node.inputs.length > 1 ? ` of ${view.boxOf(node.inputs[input]).title}` : '';
    return `rows${side} for ${title}${merged}${buckets}`;
  };
  const boxes = new Set([...stage.flow.readers.keys()].map((node) => view.boxOf(node)));
  return {
    runs: [...boxes].sort((a, b) => a.id - b.id).map(({ title }) => title),
    joins: [...stage.joins].map(joinText),
    writes: stage.sinks.map(sinkText),
  };
}

/** A stage's lines, each with its label. */
export function factsOf({ reads, runs, joins, writes }: StageText): (readonly [label: string, text: string])[] {
  return [
    ['reads', reads],
    ['runs', runs.join(', ')],
    ...joins.map((text) => ['joins', text] as const),
    ...writes.map((text) => ['writes', text] as const),
  ];
}
