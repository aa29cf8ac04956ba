import type { Expr } from '../../plan/expr.ts';
import { columnsUsed } from '../../plan/expressions.ts';
import type { Group, Join, Node } from '../../plan/nodes.ts';
import type { Value } from '../../values/value.ts';
import { conditionGoal, type Subject, valueGoal } from './expression-goals.ts';
import { assertedBy, isRandomSample, type Row, rowsAt, type Trace } from './rows.ts';
import { all, any, type Draft, type Goal, IMPOSSIBLE, later, MET } from './solve.ts';
import { beforeCast, equalTo, exampleOf, noneOf, type Path, type Want } from './wants.ts';

/** A group is filled with at most this many made-up rows. */
const MAX_COPIES = 1001;

/** What the sketches of one attempt share. */
export interface Surroundings {
  readonly trace: Trace;
  /** Which row of a node is the model, where nothing else decides. */
  readonly turn: number;
  /** Counts work, and tells when there has been too much: paths through a plan can multiply. */
  isSpent(): boolean;
  valueOf(expr: Expr, node: Node, row: Row | undefined): Value;
}

/** A row wanted at a node. It turns what is asked of that row into what is asked of the rows of LOADs. */
export class Sketch implements Draft, Subject {
  readonly node: Node;
  readonly model: Row | undefined;
  private readonly around: Surroundings;
  private readonly sources: Sketch[] = [];
  /** What has been asked of keys, which the other inputs must then match. */
  private readonly keyWants: Want[] = [];
  /** Set once a group's members are asked for: a MIN or an AVG may need them apart from the real ones. */
  private ownGroup: Goal | undefined;

  constructor(node: Node, model: Row | undefined, around: Surroundings) {
    this.node = node;
    this.model = model;
    this.around = around;
  }

  /** What brings the row about. Ask for its values first. */
  existence(): Goal {
    const { node } = this;
    if (this.around.isSpent()) return IMPOSSIBLE;
    if (node.kind === 'union') return this.source(this.branch()).existence();
    const own = this.ownCondition();
    return all([own, ...node.inputs.map((_, input) => this.source(input).existence())]);
  }

  /** What makes the rows of all the inputs of a JOIN or a COGROUP have one key. */
  meeting({ keys }: Join | Group): Goal {
    if (keys.length === 1) return MET;
    const goals = keys[0].map(({ type }, key) => {
      const present = keys.map((exprs, input) => this.source(input).now(exprs[key]));
      const asked = this.keyWants.flatMap((want) => beforeCast(want, type).candidates.slice(0, 3));
      const values = [...present, ...asked, exampleOf(type)].filter((value) => value !== null);
      const sharing = (value: Value): Goal[] =>
        keys.map((exprs, input) => valueGoal(this.source(input), exprs[key], [], equalTo(value, type)));
      return any(values.map((value) => all(sharing(value))));
    });
    return all(goals);
  }

  now(expr: Expr): Value {
    return this.around.valueOf(expr, this.node, this.model);
  }

  column(index: number, path: Path, want: Want): Goal {
    const { node } = this;
    if (this.around.isSpent() || node.kind === 'stream') return IMPOSSIBLE;
    switch (node.kind) {
      case 'load':
        return { kind: 'value', draft: this, path, want };
      case 'project':
        return valueGoal(this.source(0), node.exprs[index], path, want);
      case 'group': {
        const input = index - node.keys[0].length;
        if (input < 0) return all(node.keys.map((keys, at) => valueGoal(this.source(at), keys[index], path, want)));
        const member = valueGoal(this.source(input), node.tuples[input], path, want);
        this.ownGroup ??= any([MET, this.newKey(node, input)]);
        return member;
      }
      case 'join': {
        const [input, inner] = this.origin(index);
        if (path.length === 0 && columnsUsed(node.keys[input]).includes(inner)) this.keyWants.push(want);
        return this.source(input).column(inner, path, want);
      }
      default: {
        const [input, inner] = this.origin(index);
        return inner < 0 ? MET : this.source(input).column(inner, path, want);
      }
    }
  }

  size(index: number, want: Want): Goal {
    const { node } = this;
    if (node.kind === 'load' || node.kind === 'stream') return MET;
    if (node.kind === 'project') {
      const expr = node.exprs[index];
      return expr.kind === 'column' ? this.source(0).size(expr.index, want) : MET;
    }
    if (node.kind === 'group') return this.groupSize(node, index - node.keys[0].length, want);
    const [input, inner] = this.origin(index);
    return inner < 0 ? MET : this.source(input).size(inner, want);
  }

  private groupSize(node: Group, input: number, want: Want): Goal {
    if (input < 0) return MET;
    const present = this.model?.parents[input].length ?? 0;
    const sizes = want.candidates.map(Number).filter((size) => size >= 0 && size <= MAX_COPIES && want.accepts(size));
    const goals = sizes
      .toSorted((a, b) => a - b)
      .flatMap((size) => {
        if (size === 0) return node.inputs.flatMap((_, other) => (other === input ? [] : [this.newKey(node, other)]));
        const member = this.source(input);
        const ways = [member.copies(size), all([this.newKey(node, input), member.copies(size)])];
        return all([this.meeting(node), any(size >= present ? [member.copies(size - present), ...ways] : ways)]);
      });
    return any(this.model && want.accepts(present) ? [MET, ...goals] : goals);
  }

  private copies(count: number): Goal {
    return this.node.kind === 'load'
      ? { kind: 'copies', draft: this, count }
      : this.source(this.branch()).copies(count);
  }

  private ownCondition(): Goal {
    const { node } = this;
    if (node.kind === 'join') {
      const alone = [0, 1].filter((input) => node.keeps[input]).map((input) => this.newKey(node, input));
      return any([this.meeting(node), ...alone]);
    }
    if (node.kind === 'group') return this.ownGroup ?? MET;
    if (node.kind !== 'filter' || isRandomSample(node)) return MET;
    const asserted = assertedBy(node);
    const goal = conditionGoal(this.source(0), asserted ?? node.condition, true);
    return asserted ? any([goal, MET]) : goal;
  }

  /** Gives the row of one input a key that no row has. */
  private newKey({ keys, inputs }: Join | Group, input: number): Goal {
    const { trace } = this.around;
    const unlike = (expr: Expr, key: number): Goal => {
      const taken = inputs.flatMap((other, at) =>
        rowsAt(trace, other).map((row) => this.around.valueOf(keys[at][key], other, row)),
      );
      return valueGoal(this.source(input), expr, [], noneOf([...new Set(taken)], expr.type));
    };
    return any(keys[input].map((expr, key) => later(() => unlike(expr, key))));
  }

  /** The input and its column that a column is passed on from. The column is -1 for a rank. */
  private origin(index: number): [number, number] {
    const { kind, inputs } = this.node;
    const width = inputs[0].columns.length;
    if (kind === 'join' && index >= width) return [1, index - width];
    return [this.branch(), kind === 'rank' ? index - 1 : index];
  }

  /** The input of a UNION that the row comes from. */
  private branch(): number {
    if (this.node.kind !== 'union') return 0;
    return this.model?.parents.findIndex((rows) => rows.length > 0) ?? this.around.turn % this.node.inputs.length;
  }

  private source(input: number): Sketch {
    const node = this.node.inputs[input];
    const rows = rowsAt(this.around.trace, node);
    const model = this.model?.parents[input].at(0) ?? rows.at(this.around.turn % Math.max(1, rows.length));
    this.sources[input] ??= new Sketch(node, model, this.around);
    return this.sources[input];
  }
}
