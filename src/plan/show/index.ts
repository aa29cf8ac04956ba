import type { Span } from '../../diagnostics/span.ts';
import { countUses, dependenciesOf, inOrder } from '../graph.ts';
import type { Node, Output } from '../nodes.ts';
import type { OptimizedPlan } from '../rules/index.ts';
import type { Step } from '../step.ts';
import { NodeText, type Operation } from './node-text.ts';
import { Origins } from './origins.ts';
import { type Hide, oneLine, placeText } from './words.ts';

export type { Operation };

/** A run of nodes from one statement, or one output. A statement that the rules took apart has several. */
export interface Box {
  /** From 1, each after all that it reads. */
  readonly id: number;
  /** The alias, or else the first verb. */
  readonly title: string;
  readonly span: Span;
  readonly step?: Step;
  readonly nodes: Node[];
  readonly operations: Operation[];
  readonly links: Link[];
  /** Its place among the outputs, if it is one. */
  readonly output?: number;
}

/** Rows that a box reads. */
export interface Link {
  readonly from: Box;
  readonly node: Node;
  readonly isScalar: boolean;
}

/** An optimised plan in the script's own terms. */
export class PlanView {
  readonly boxes: Box[] = [];
  private readonly byNode = new Map<Node, Box>();
  private readonly byOutput: Box[];

  constructor({ roots, needs }: OptimizedPlan, outputs: readonly Output[], steps: readonly Step[], hide: Hide) {
    const origins = new Origins(steps, roots);
    const text = new NodeText(origins, needs, hide);
    const uses = countUses(roots);
    for (const node of inOrder(roots)) {
      const operation = text.operationOf(node);
      const step = origins.stepOf(node);
      const below = node.inputs.length === 1 ? this.boxOf(node.inputs[0]) : undefined;
      // What only packs a row for an output or for a scalar is no step of its own.
      const isPacking = operation === undefined && !origins.endsStep(node);
      const continues = below?.step === step && step !== undefined && uses.get(node.inputs[0]) === 1;
      if (below && isPacking && !continues) {
        this.byNode.set(node, below);
        continue;
      }
      const name = oneLine(step?.alias || operation?.verb || 'rows');
      const title = origins.overtakenBy(node) ? `${name} on ${text.aliasOf(node)}` : name;
      const box = below && continues ? below : this.add({ title, step, span: step?.span ?? node.span });
      this.byNode.set(node, box);
      box.nodes.push(node);
      if (operation) box.operations.push(operation);
      for (const [index, other] of dependenciesOf(node).entries()) this.link(box, other, index >= node.inputs.length);
    }
    for (const box of this.boxes) {
      if (box.operations.length === 0) box.operations.push({ verb: 'GENERATE', detail: '*', notes: [] });
    }
    this.byOutput = outputs.map(({ target, span }, output) => {
      const verb = target ? 'STORE' : 'DUMP';
      const box = this.add({ title: verb, span, output });
      const place = target ? ` INTO ${placeText(target.location, target.format, hide)}` : '';
      box.operations.push({ verb, detail: this.boxOf(roots[output]).title + place, notes: [] });
      this.link(box, roots[output], false);
      return box;
    });
  }

  boxOf(node: Node): Box {
    const box = this.byNode.get(node);
    if (box === undefined) throw new Error(`a ${node.kind} is not in the plan`);
    return box;
  }

  boxOfOutput(index: number): Box {
    return this.byOutput[index];
  }

  private add(details: Pick<Box, 'title' | 'step' | 'span' | 'output'>): Box {
    const box = { ...details, id: this.boxes.length + 1, nodes: [], operations: [], links: [] };
    this.boxes.push(box);
    return box;
  }

  private link(box: Box, node: Node, isScalar: boolean): void {
    const from = this.boxOf(node);
    if (from !== box) box.links.push({ from, node, isScalar });
  }
}

export const operationText = ({ verb, detail }: Operation): string => `${verb} ${detail}`.trim();
