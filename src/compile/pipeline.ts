import type { Expr } from '../plan/expr.ts';
import type { Needs } from '../plan/needs.ts';
import type { Node } from '../plan/nodes.ts';
import type { Block } from '../runtime/blocks.ts';
import type { Exchange } from '../runtime/exchange.ts';
import { Code } from './code.ts';
import { Scope, type Surroundings } from './expressions/scope.ts';
import { type Port, type Route, SCALAR, type StagePlan } from './ports.ts';
import { payloadOf } from './records/loops.ts';
import { readPayload } from './records/payload.ts';
import type { StoreTarget } from './stage.ts';
import type { Row, Val } from './val.ts';

const MAX_INLINE_ROUTES = 8;

/** What the emitters of one stage share. */
export class Pipeline implements Surroundings {
  readonly code = new Code();
  readonly plan: StagePlan;
  readonly needs: Needs;
  readonly exchanges: Exchange[] = [];
  readonly stores: StoreTarget[] = [];
  readonly broadcasts: (readonly Block[])[] = [];
  readonly counted: Node[] = [];
  /** Statements that run before each task. */
  readonly starts: string[] = [];
  /** Statements that push out the rows that a node's operator still holds, after each task. */
  readonly finishes: { readonly node: Node | undefined; readonly statement: string }[] = [];
  private readonly follow: (pipeline: Pipeline, route: Route, scope: Scope) => void;
  private readonly made = new Map<object, unknown>();

  constructor(plan: StagePlan, needs: Needs, follow: (pipeline: Pipeline, route: Route, scope: Scope) => void) {
    this.plan = plan;
    this.needs = needs;
    this.follow = follow;
  }

  /** Emits all that happens to one row of a node. */
  produce(node: Node, row: Row): void {
    const routes = this.plan.routes.get(node) ?? [];
    if (this.plan.countsRows) this.count(node);
    for (const route of routes) {
      this.code.apart(routes.length > MAX_INLINE_ROUTES, () => void this.follow(this, route, new Scope(this, row)));
    }
  }

  private count(node: Node): void {
    if (!this.counted.includes(node)) this.starts.push(`task.rowCounts[${this.counted.push(node) - 1}] = 0;`);
    this.code.line(`task.rowCounts[${this.counted.indexOf(node)}]++;`);
  }

  /** Several ways through a stage can lead to one operator, which is set up by the first. */
  once<Made>(owner: object, make: () => Made): Made {
    if (!this.made.has(owner)) this.made.set(owner, make());
    return this.made.get(owner) as Made;
  }

  /** The name of the region that feeds an exchange. */
  writer(exchange: Exchange): string {
    return this.once(exchange, () => {
      this.code.allowance();
      return this.code.declare(`task.exchange(${this.exchanges.push(exchange) - 1})`, 'exchange');
    });
  }

  /** An expression for a cursor over all of a port. */
  broadcast(port: Port): string {
    return `task.broadcast(${this.broadcasts.push(port.blocks) - 1})`;
  }

  /** The name of an object whose `count` starts at 0 in each task. */
  counter(): string {
    const counter = this.code.declare('{ count: 0 }', 'counter');
    this.starts.push(`${counter}.count = 0;`);
    return counter;
  }

  readRow(port: Port, record: string): Row {
    return readPayload(this.code, port.layout ?? [], payloadOf(record));
  }

  scalar(expr: Extract<Expr, { kind: 'scalar' }>): Val {
    const { code } = this;
    const port = this.plan.portOf(expr.rows, SCALAR);
    const scalar = this.once(port.blocks, () => code.declare(`new Scalar(${this.broadcast(port)})`, 'scalar'));
    const check = `task.site = ${code.site(expr.span)}; throw severalRows(${code.constant(expr.alias)});`;
    code.line(`if (${scalar}.several) { ${check} }`);
    return this.once(expr, () => code.inPrelude(() => this.readRow(port, `${scalar}.record`)[0]()));
  }
}
