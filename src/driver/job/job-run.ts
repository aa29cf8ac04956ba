import { loaderFor } from '../../catalog.ts';
import { type CompiledStage, compileStage } from '../../compile/compile-stage.ts';
import type { Port, Route, StagePlan } from '../../compile/ports.ts';
import type { Environment, Stage, Task, TaskResult } from '../../compile/stage.ts';
import { PigError } from '../../diagnostics/diagnostic.ts';
import type { Engine } from '../../engines/engine.ts';
import { checkEmptyFiles } from '../../formats/empty-files.ts';
import { shapeOf } from '../../formats/record-reader.ts';
import { adoptAttempt } from '../../fs/attempts.ts';
import { inOrder } from '../../plan/graph.ts';
import type { Needs } from '../../plan/needs.ts';
import type { Load, Node } from '../../plan/nodes.ts';
import { tupleTypeOf } from '../../values/types.ts';
import { ScriptFailure } from '../failure.ts';
import type { Job, JobResult, StageProfile } from '../job-types.ts';
import { chooseBounds } from './bounds.ts';
import type { Budget } from './budget.ts';
import { mostTasks } from './commands.ts';
import { withFileHosts } from './file-hosts.ts';
import type { RunningOutput } from './outputs.ts';
import { type Flow, Planner, type Reader, type Sink, sinksOf } from './planner.ts';
import { newExchangeId, partitioningOf, sizeOfPort, TASKS_PER_THREAD } from './ports.ts';
import { prepare } from './prepare.ts';
import { profileOf } from './profile.ts';
import { LoadReport } from './report.ts';
import { sizeOfFiles } from './splits.ts';
import { exchangeWork, loadWork, type Work } from './tasks.ts';

const PROGRESS_MILLIS = 200;
/** A sample is planned as a small input, whatever the size of its files. */
const SAMPLE_BYTES = 1;

let lastStageId = 0;

/** Runs the outputs of one job, stage after stage. */
export class JobRun {
  private readonly job: Job;
  private readonly engine: Engine;
  private readonly budget: Budget;
  private readonly signal: AbortSignal;
  private readonly environment: Environment;
  private readonly needs: Needs;
  private readonly outputs: readonly RunningOutput[];
  private readonly planner: Planner;
  private readonly recordsRead = new Map<Node, number>();
  private readonly strict: boolean;
  private readonly report = new LoadReport();
  private readonly stages: StageProfile[] = [];
  private printed = '';

  constructor(job: Job, engine: Engine, budget: Budget, startedAt: number, signal: AbortSignal) {
    this.job = job;
    this.engine = engine;
    this.budget = budget;
    this.signal = signal;
    const { properties, base } = job;
    this.environment = {
      properties,
      base,
      startedAt,
      seed: Math.random() * 2 ** 32,
      jobId: newExchangeId(),
      sharesFiles: engine.sharesFiles,
      memory: budget.perThread,
    };
    this.strict = properties.get('trotter.strict') === 'true';
    const { plan, outputs } = prepare(job);
    this.needs = plan.needs;
    this.outputs = outputs;
    this.planner = new Planner(this.outputs, budget, (load) => this.sizeOf(load));
  }

  async run(): Promise<JobResult> {
    const { planner, engine } = this;
    for (const [load, files] of this.job.files) checkEmptyFiles(loaderFor(load.format), files);
    try {
      while (this.outputs.some((output) => !output.done)) {
        const { sinks, finished } = planner.nextRound();
        for (const port of finished) engine.release(port.exchange.id);
        if (sinks.length === 0) throw new Error('no stage can run');
        for (const sink of sinks) if ('node' in sink) await this.sampleFor(sink);
        for (const flow of planner.flowsTo(sinks)) await this.runFlow(flow);
        for (const sink of sinks) 'node' in sink ? planner.ports.markWritten(sink) : sink.finish(this.job.properties);
      }
    } finally {
      engine.release(this.environment.jobId);
      for (const port of planner.ports.all()) engine.release(port.exchange.id);
    }
    const read = [...this.job.files.keys()].map((load) => ({
      location: load.location,
      records: this.recordsRead.get(load) ?? 0,
      bytes: this.sizeOf(load),
    }));
    return {
      read,
      written: this.outputs.map((output) => output.written),
      warnings: this.report.diagnostics('warning', this.job.base),
      printed: this.printed,
      roots: this.outputs.map((output) => output.rows),
      stages: this.stages,
    };
  }

  private refuseTroubles(): void {
    const errors = this.report.diagnostics('error', this.job.base);
    if (errors.length > 0) throw new ScriptFailure('job', errors);
  }

  private sizeOf(load: Load): number {
    return load.sample !== undefined ? SAMPLE_BYTES : sizeOfFiles(this.job.files.get(load) ?? []);
  }

  private workOf(flow: Flow): Work {
    const { source } = flow;
    const isSample = source.kind === 'load' && source.sample !== undefined;
    const smallInput = isSample ? Number.POSITIVE_INFINITY : this.budget.smallInput / this.planner.pairingsIn(flow);
    if (source.kind === 'load')
      return loadWork(this.job.files.get(source) ?? [], loaderFor(source.format).splits, smallInput);
    const ports = source.inputs.map((_, input) => this.planner.ports.get(source, input));
    return exchangeWork(
      source,
      ports,
      source.kind === 'join' ? this.planner.methodOf(source) : undefined,
      this.planner.filesWantedOf(source),
      smallInput,
    );
  }

  /** A sort into several buckets first runs over a sample of its input, to find where to cut the keys. */
  private async sampleFor(port: Port): Promise<void> {
    const { id, buckets } = port.exchange;
    if (buckets === 1 || partitioningOf(port.node) !== 'range') return;
    const [flow] = this.planner.flowsTo([port]);
    port.exchange = { id, buckets: 1 };
    await this.runStage(flow, [this.workOf(flow).sample()], { brief: this.budget.smallInput > 0, bytes: 0 });
    const { count } = sizeOfPort(port);
    port.exchange = { id, buckets, ...(await chooseBounds(this.engine.read(port.blocks.splice(0)), count, buckets)) };
  }

  private async runFlow(flow: Flow): Promise<void> {
    const work = this.workOf(flow);
    const { slots, taskBytes } = this.engine;
    const [wanted] = sinksOf(flow).flatMap((sink) => ('rows' in sink && sink.tasksWanted) || []);
    const usual = slots > 1 && !buildsTablePerTask(flow) ? slots * TASKS_PER_THREAD : slots;
    const count = Math.min(Math.max(usual, Math.ceil(work.bytes / taskBytes)), mostTasks(flow, work.bytes));
    const tasks = work.tasks(wanted ?? count, wanted !== undefined);
    const meter = new BigInt64Array(new SharedArrayBuffer(8));
    const start = performance.now();
    const tick = (): void => {
      const [done, total] = [Math.min(Number(meter[0]), work.bytes), work.bytes];
      const millis = performance.now() - start;
      this.job.watch?.({ stage: this.stages.length + 1, source: flow.source, done, total, millis });
    };
    const timer = setInterval(tick, PROGRESS_MILLIS);
    const ran = await this.runStage(flow, tasks, work, meter).finally(() => clearInterval(timer));
    const { results, sites } = ran;
    this.stages.push(profileOf(flow, ran, work.bytes, performance.now() - start));
    const records = results.reduce((sum, result) => sum + result.recordsRead, 0);
    for (const result of results) this.printed += result.printed;
    const troubles = results.flatMap((result) => result.troubles);
    this.report.add(troubles, sites, flow.source.kind === 'load' ? flow.source : undefined, records);
    if (this.strict) this.refuseTroubles();
    this.recordsRead.set(flow.source, Math.max(records, this.recordsRead.get(flow.source) ?? 0));
  }

  private planOf({ source, readers }: Flow, routes: ReadonlyMap<Sink, Route>): StagePlan {
    const { planner } = this;
    const routesOf = (list: readonly Reader[]): Route[] =>
      list.flatMap((reader) => ('sink' in reader ? (routes.get(reader.sink) ?? []) : { kind: 'node', ...reader }));
    return {
      source,
      loadShape: source.kind === 'load' ? shapeOf(loaderFor(source.format), tupleTypeOf(source.columns[0])) : undefined,
      strict: this.strict,
      countsRows: this.job.properties.get('trotter.profile') === 'true',
      routes: new Map([...readers].map(([node, list]) => [node, routesOf(list)])),
      portOf: (node, input) => planner.ports.get(node, input),
      methodOf: (join) => planner.methodOf(join),
      folderOf: (node) =>
        this.job.outputs.flatMap(({ into }, index) =>
          typeof into === 'string' && inOrder([this.outputs[index].rows]).includes(node) ? [into] : [],
        )[0],
    };
  }

  private async runStage(
    flow: Flow,
    tasks: readonly Task[],
    { brief, bytes }: Pick<Work, 'brief' | 'bytes'>,
    meter?: BigInt64Array,
  ): Promise<{ results: TaskResult[] } & Omit<CompiledStage, 'stage'>> {
    const routes = new Map<Sink, Route>(
      sinksOf(flow).map((sink) => [sink, 'node' in sink ? { kind: 'port', port: sink } : sink.route(tasks.length)]),
    );
    const { stage, sites, counted } = compileStage(this.planOf(flow, routes), this.needs);
    const show = async (exchange: number, text: Uint8Array): Promise<void> => {
      for (const [sink, route] of routes) {
        if ('rows' in sink && route.kind === 'dump' && route.exchange.id === exchange) await sink.print?.(text);
      }
    };
    try {
      const files = flow.source.kind === 'load' ? this.job.files.get(flow.source) : undefined;
      const input = stage.input && { ...stage.input, firstFile: files?.find((file) => file.size > 0) };
      const whole = withFileHosts({ ...stage, input, id: ++lastStageId, environment: this.environment, meter }, tasks);
      const results = await this.engine.run({ stage: whole, tasks, brief, bytes, signal: this.signal, show });
      if (!Array.isArray(results)) {
        const { code, message, hint } = results.diagnostic;
        const record = results.record && `in the record at ${this.report.describe(results.record, this.job.base)}`;
        const notes = [record, hint].filter((note) => note !== undefined).join('\n');
        throw new PigError(code, message, { hint: notes || undefined, span: sites[results.site] });
      }
      for (const [sink, route] of routes) collect(sink, route, whole, results);
      return { results, sites, counted };
    } finally {
      for (const route of routes.values()) if (route.kind === 'dump') this.engine.release(route.exchange.id);
    }
  }
}

function collect(sink: Sink, route: Route, stage: Stage, results: readonly TaskResult[]): void {
  for (const { blocks, stored, attempt } of results) {
    if ('node' in sink) for (const block of blocks[stage.exchanges.indexOf(sink.exchange)]) sink.blocks.push(block);
    else if (route.kind === 'store') {
      const { records, bytes } = stored[stage.stores.indexOf(route.target)];
      if (attempt !== undefined) adoptAttempt(route.target.folder, attempt);
      sink.written.records += records;
      sink.written.bytes += bytes;
    }
  }
}

/** Such a stage does less work in fewer tasks. */
function buildsTablePerTask(flow: Flow): boolean {
  const merges = (node: Node): boolean =>
    node.kind === 'aggregate' || (node.kind === 'group' && node.top !== undefined);
  return (
    (flow.source.kind === 'join' && flow.source.ranges !== undefined) ||
    sinksOf(flow).some((sink) => 'node' in sink && merges(sink.node))
  );
}
