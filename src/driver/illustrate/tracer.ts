import { PigError } from '../../diagnostics/diagnostic.ts';
import type { InputFile } from '../../fs/file-system.ts';
import { column, columnsOf, constant, field, project, tuple } from '../../plan/build.ts';
import type { Expr } from '../../plan/expr.ts';
import { exprMapper, withExprs } from '../../plan/expressions.ts';
import { dependenciesOf, inOrder, loadsOf, scalarsOf } from '../../plan/graph.ts';
import type { Filter, Group, Join, Load, Node, Output } from '../../plan/nodes.ts';
import { bagOf, INT, LONG, tupleTypeOf, unnamedTuple } from '../../values/types.ts';
import { Bag, type Tuple, type Value } from '../../values/value.ts';
import { ScriptFailure } from '../failure.ts';
import {
  assertedBy,
  derivedRow,
  type Inputs,
  isRandomSample,
  madeUpFirst,
  type Result,
  type Row,
  rowsAt,
  type Trace,
} from './rows.ts';

export type RunJob = (outputs: readonly Output[], files: ReadonlyMap<Load, readonly InputFile[]>) => Promise<Tuple[][]>;

/** The message of a fault in the script or its data. Anything else is thrown again. */
export function failureOf(error: unknown): string {
  if (error instanceof PigError || error instanceof ScriptFailure) return error.message;
  throw error;
}

/** Stands in for `node` with the given rows. A last column, the tag, holds each row's position. */
function tagged({ columns, span }: Node, rows: readonly Tuple[]): Node {
  const record = unnamedTuple([...columns, INT]);
  const load: Load = {
    kind: 'load',
    inputs: [],
    columns: [record],
    location: '',
    base: '',
    format: { name: 'PigStorage', options: [] },
    rows: rows.map((values, position) => [...values, position]),
    span,
  };
  const fields = Array.from({ length: columns.length + 1 }, (_, index) => field(column(record, 0), index));
  return project(load, fields, span);
}

function firstRows(node: Node, count: number): Node {
  return { kind: 'limit', inputs: [node], columns: node.columns, count: constant(count, LONG), span: node.span };
}

const valuesOf = (rows: readonly Row[]): Tuple[] => rows.map(({ values }) => values);
const tagAfter = (node: Node): Expr => column(INT, node.columns.length);
const tagIn = (values: Tuple): number => values.at(-1) as number;

/** Many expressions only rearrange columns, which is not worth a job. */
function onlyMoves(expr: Expr): boolean {
  return expr.kind === 'column' || (expr.kind === 'tuple' && expr.args.every(onlyMoves));
}

function moved(expr: Expr, values: Tuple): Value {
  return expr.kind === 'column' ? values[expr.index] : expr.args.map((arg) => moved(arg, values));
}

/** Runs a plan on a few rows, a node at a time, and learns which rows each row came of. */
export class Tracer {
  /** How many jobs it has run. */
  jobs = 0;
  private readonly runJob: RunJob;
  private readonly signal: AbortSignal;
  /** A JOIN, a CROSS or a FLATTEN keeps about this many rows. */
  private readonly maxRows: number;

  constructor(runJob: RunJob, signal: AbortSignal, maxRows: number) {
    this.maxRows = maxRows;
    this.runJob = runJob;
    this.signal = signal;
  }

  /** Results are taken from `earlier` for the nodes whose inputs are as they were there. */
  async trace(roots: readonly Node[], inputs: Inputs, earlier: Trace = new Map()): Promise<Trace> {
    const trace = new Map<Node, Result>();
    for (const node of inOrder(roots)) {
      const known = earlier.get(node);
      if (node.kind === 'load') {
        const rows = inputs.get(node) ?? [];
        trace.set(node, known?.rows === rows ? known : { rows });
      } else if (known && dependenciesOf(node).every((other) => trace.get(other) === earlier.get(other))) {
        trace.set(node, known);
      } else {
        trace.set(node, await this.resultOf(node, trace).catch((error) => ({ rows: [], failure: failureOf(error) })));
      }
    }
    return trace;
  }

  /** The value of an expression for each of some rows of a node. */
  async evaluate(expr: Expr, node: Node, rows: readonly Tuple[], trace: Trace): Promise<Value[]> {
    if (onlyMoves(expr)) return rows.map((values) => moved(expr, values));
    const results = await this.run(project(tagged(node, rows), [expr], node.span), trace);
    return results.map(([value]) => value);
  }

  /** Runs a node over tagged inputs. The relations that it reads as scalars come from the trace. */
  private async run(node: Node, trace: Trace): Promise<Tuple[]> {
    this.signal.throwIfAborted();
    this.jobs++;
    const { span } = node;
    const relink = (expr: Expr): Expr | undefined => {
      if (expr.kind !== 'scalar') return undefined;
      const rows = tagged(expr.rows, valuesOf(rowsAt(trace, expr.rows)));
      return { ...expr, rows: project(rows, columnsOf(expr.rows), span) };
    };
    const output = { rows: project(withExprs(node, exprMapper(relink)), [tuple(columnsOf(node))], span), span };
    const [rows] = await this.runJob([output], new Map(loadsOf([output]).map((load) => [load, []])));
    return rows;
  }

  private async resultOf(node: Node, trace: Trace): Promise<Result> {
    const inputs = node.inputs.map((input) => rowsAt(trace, input));
    if (inputs.every((rows) => rows.length === 0)) return { rows: [] };
    const scalars = scalarsOf(node).map((other) => rowsAt(trace, other));
    const [input] = inputs;
    const [source] = node.inputs;
    const child = (values: Tuple, parent: Row): Row => derivedRow(values, [[parent], ...scalars]);
    const untagged = (values: Tuple): Row => child(values.slice(0, -1), input[tagIn(values)]);
    switch (node.kind) {
      case 'filter': {
        const { kept, rejected } = await this.filter(node, input, trace);
        return { rows: kept.map((row) => child(row.values, row)), rejected };
      }
      case 'project': {
        const values = await this.evaluate(tuple(node.exprs), source, valuesOf(input), trace);
        return { rows: input.map((row, position) => child(values[position] as Tuple, row)) };
      }
      case 'union': {
        const only = (row: Row, from: number): Row[][] => inputs.map((_, index) => (index === from ? [row] : []));
        return { rows: inputs.flatMap((rows, from) => rows.map((row) => derivedRow(row.values, only(row, from)))) };
      }
      case 'group':
        return { rows: await this.group(node, trace, scalars) };
      case 'distinct': {
        const groups = await this.group({ ...node, keys: [columnsOf(source)] }, trace, []);
        return { rows: groups.map(({ parents }) => derivedRow(parents[0][0].values, parents)) };
      }
      case 'stream': {
        const given = project(tagged(source, valuesOf(input)), columnsOf(source), node.span);
        const rows = await this.run(firstRows({ ...node, inputs: [given] }, this.maxRows + 1), trace);
        // Nothing tells which rows a command made a row of, but one that keeps their number mostly keeps their order.
        const parents = (position: number): readonly Row[] =>
          rows.length === input.length ? [input[position]] : input;
        return {
          rows: rows.slice(0, this.maxRows).map((values, position) => derivedRow(values, [parents(position)])),
          cut: rows.length > this.maxRows,
        };
      }
      case 'join':
        return pairs(node, await this.group(node, trace, []), scalars, this.maxRows);
      default: {
        const over: Node = { ...node, inputs: [tagged(source, valuesOf(input))], columns: [...node.columns, INT] };
        if (node.kind !== 'expand') return { rows: (await this.run(over, trace)).map(untagged) };
        const rows = await this.run(firstRows(over, this.maxRows + 1), trace);
        return { rows: rows.slice(0, this.maxRows).map(untagged), cut: rows.length > this.maxRows };
      }
    }
  }

  /** SAMPLE keeps every row, since it would pick others on each pass. So does ASSERT, which would end the job. */
  private async filter(
    node: Filter,
    rows: readonly Row[],
    trace: Trace,
  ): Promise<Record<'kept' | 'rejected', readonly Row[]>> {
    if (isRandomSample(node)) return { kept: rows, rejected: [] };
    const asserted = assertedBy(node);
    const holds = await this.evaluate(asserted ?? node.condition, node.inputs[0], valuesOf(rows), trace);
    return {
      kept: asserted ? rows : rows.filter((_, position) => holds[position]),
      rejected: rows.filter((_, position) => !holds[position]),
    };
  }

  /** Groups a node's inputs by keys. Each row's parents are the members of its group. */
  private async group(
    { inputs, keys, tuples, span }: Pick<Group, 'inputs' | 'keys' | 'span'> & Partial<Pick<Group, 'tuples'>>,
    trace: Trace,
    scalars: Row['parents'],
  ): Promise<Row[]> {
    const rows = inputs.map((input) => rowsAt(trace, input));
    const members = inputs.map((input, index) => tuple([...(tuples ? [tuples[index]] : []), tagAfter(input)]));
    const grouped: Group = {
      kind: 'group',
      inputs: inputs.map((input, index) => tagged(input, valuesOf(rows[index]))),
      columns: [...keys[0].map(({ type }) => type), ...members.map(({ type }) => bagOf(tupleTypeOf(type)))],
      keys,
      tuples: members,
      span,
    };
    return (await this.run(grouped, trace)).map((values) => {
      const bags = values.slice(keys[0].length).map((bag) => [...(bag as Bag)]);
      const parents = bags.map((bag, index) => bag.map((member) => rows[index][tagIn(member)]));
      const plain = tuples ? bags.map((bag) => Bag.of(bag.map(([member]) => member as Tuple))) : [];
      return derivedRow([...values.slice(0, keys[0].length), ...plain], [...parents, ...scalars]);
    });
  }
}

/** Pairs the rows of each key. Where that gives too many, each key has a share, so that a common one hides no other. */
function pairs(node: Join, groups: readonly Row[], scalars: Row['parents'], maxRows: number): Result {
  const sides = groups.map(({ parents }) =>
    [0, 1].map((side): (Row | undefined)[] =>
      parents[side].length === 0 && node.keeps[1 - side] ? [undefined] : madeUpFirst(parents[side]),
    ),
  );
  const sizes = sides.map(([left, right]) => left.length * right.length).filter((size) => size > 0);
  const cut = sizes.reduce((sum, size) => sum + size, 0) > maxRows;
  const share = cut ? Math.ceil(maxRows / sizes.length) : maxRows;
  const nulls = node.inputs.map(({ columns }) => columns.map(() => null));
  const rows = sides.flatMap(([left, right]) => {
    const lefts = left.slice(0, Math.ceil(Math.max(Math.sqrt(share), share / right.length)));
    const rights = right.slice(0, Math.ceil(share / lefts.length));
    return lefts.flatMap((first) =>
      rights.map((second) =>
        derivedRow(
          [first, second].flatMap((row, side) => row?.values ?? nulls[side]),
          [first ? [first] : [], second ? [second] : [], ...scalars],
        ),
      ),
    );
  });
  return { rows, cut };
}
