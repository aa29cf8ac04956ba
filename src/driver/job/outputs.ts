import { storerFor } from '../../catalog.ts';
import type { Route } from '../../compile/ports.ts';
import type { StoreTarget } from '../../compile/stage.ts';
import type { Storer } from '../../formats/definition.ts';
import { fileSystem } from '../../fs/files.ts';
import { isRemote } from '../../fs/urls.ts';
import type { Node } from '../../plan/nodes.ts';
import type { Exchange } from '../../runtime/exchange.ts';
import { OPEN_TUPLE } from '../../values/types.ts';
import type { JobOutput } from '../job-types.ts';
import { regroupParts } from './part-files.ts';
import { newExchangeId } from './ports.ts';

const NO_SHUFFLE: readonly Node['kind'][] = ['filter', 'project', 'expand', 'apply', 'stream', 'checkpoint'];

/** The last operator before a node that brings rows together, if every row comes through it. */
function lastGathering(rows: Node): Node | undefined {
  let node = rows;
  while (NO_SHUFFLE.includes(node.kind)) [node] = node.inputs;
  return node.kind === 'load' || node.kind === 'union' ? undefined : node;
}

/** One STORE or DUMP of a running job. */
export class RunningOutput {
  readonly rows: Node;
  readonly written = { records: 0, bytes: 0 };
  /** The number of files that PARALLEL asks for, and the operator that it stands on. */
  readonly parallel: { readonly node: Node; readonly files: number } | undefined;
  readonly print: ((text: Uint8Array) => Promise<void>) | undefined;
  done = false;
  private readonly store: { target: StoreTarget; shape: Storer } | undefined;
  private parts = 0;

  constructor({ output, into }: JobOutput, rows: Node, defaultParallel: number | undefined) {
    this.rows = rows;
    if (typeof into !== 'string') this.print = into;
    else if (output.target !== undefined) {
      const { format, location, base } = output.target;
      const node = lastGathering(rows);
      const [type] = rows.columns;
      const tuple = type.kind === 'tuple' ? type : OPEN_TUPLE;
      const target: StoreTarget = {
        format,
        location,
        base,
        folder: into,
        tuple,
        schema: output.schema,
        phase: node ? 'r' : 'm',
        firstPart: 0,
      };
      this.store = { target, shape: storerFor(format) };
      const isSingle = node === undefined || node.kind === 'limit' || isGroupAll(node);
      const files = isSingle ? undefined : (('parallel' in node ? node.parallel : undefined) ?? defaultParallel);
      this.parallel = node && files ? { node, files } : undefined;
    }
  }

  /** The number of tasks that must write it, where PARALLEL asks for files that cannot be joined afterwards. */
  get tasksWanted(): number | undefined {
    const { store } = this;
    return store && (store.shape.kind === 'tuples' || isRemote(store.target.folder)) ? this.parallel?.files : undefined;
  }

  /** The way here for one more stage, which has this many tasks. */
  route(tasks: number): Route {
    if (this.store === undefined) {
      const exchange: Exchange = { id: newExchangeId(), buckets: 1, text: true };
      return { kind: 'dump', exchange };
    }
    this.parts += tasks;
    return { kind: 'store', target: { ...this.store.target, firstPart: this.parts - tasks }, shape: this.store.shape };
  }

  finish(properties: ReadonlyMap<string, string>): void {
    this.done = true;
    if (this.store?.shape.kind === 'lines' && this.parallel)
      regroupParts(this.store.target, this.parts, this.parallel.files);
    this.store?.shape.finish?.({ ...this.store.target, properties }, fileSystem);
  }
}

function isGroupAll(node: Node): boolean {
  return (node.kind === 'group' || node.kind === 'aggregate') && node.keys[0].length === 0;
}
