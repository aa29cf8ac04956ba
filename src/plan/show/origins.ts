import type { Span } from '../../diagnostics/span.ts';
import { type Schema, type Type, tupleOf } from '../../values/types.ts';
import { dependenciesOf, inOrder } from '../graph.ts';
import type { Node } from '../nodes.ts';
import type { Step } from '../step.ts';
import type { Row } from './expression-text.ts';

export function encloses(outer: Span, inner: Span): boolean {
  return outer.source.name === inner.source.name && outer.start <= inner.start && inner.end <= outer.end;
}

const namedRow = (schema: Schema): Row => schema.map(({ name, type }, index) => ({ text: name ?? `$${index}`, type }));

/** Leads from an optimised plan back to the script. Rules copy nodes, and a copy keeps its span and its columns. */
export class Origins {
  private readonly bySpan = new Map<Span, Step>();
  private readonly names = new Map<readonly Type[], Row>();
  private readonly overtaken = new Map<Node, Step>();

  /** `steps` are in the order of the script. */
  constructor(steps: readonly Step[], roots: readonly Node[]) {
    const seen = new Set<Node>();
    for (const step of steps) {
      for (const node of inOrder(step.nodes, (one) => (seen.has(one) ? [] : dependenciesOf(one)))) {
        seen.add(node);
        if (!this.bySpan.has(node.span)) this.bySpan.set(node.span, step);
      }
      const { schema, rows } = step.output;
      for (const { columns } of step.nodes) {
        if (columns === rows.columns)
          this.names.set(columns, [{ text: '*', isRow: true, type: schema && tupleOf(schema) }]);
        else if (columns.length === schema?.length) this.names.set(columns, namedRow(schema));
      }
    }
    this.findPushedFilters(steps, roots);
  }

  stepOf(node: Node): Step | undefined {
    return this.bySpan.get(node.span);
  }

  /** Whether later statements read the node by its step's alias. */
  endsStep(node: Node): boolean {
    if (this.overtaken.has(node) || this.namesOf(node) === undefined) return false;
    return this.stepOf(node)?.nodes.some(({ kind }) => kind === node.kind) ?? false;
  }

  /** The earlier statement that a filter now runs before. */
  overtakenBy(node: Node): Step | undefined {
    return this.overtaken.get(node);
  }

  /** The script's names for a node's columns, if it ends a step. */
  namesOf(node: Node): Row | undefined {
    const known = this.names.get(node.columns);
    if (known !== undefined || node.kind !== 'project') return known;
    // The rules for groups build their reader anew.
    const [input] = node.inputs;
    const below = input.kind === 'filter' ? input.inputs[0] : input;
    const isRebuilt = below.kind === 'aggregate' || (below.kind === 'group' && below.top !== undefined);
    const schema = isRebuilt ? this.stepOf(node)?.output.schema : undefined;
    return schema?.length === node.columns.length ? namedRow(schema) : undefined;
  }

  private findPushedFilters(steps: readonly Step[], roots: readonly Node[]): void {
    const positions = new Map<Step | undefined, number>(steps.map((step, index) => [step, index]));
    for (const reader of inOrder(roots).reverse()) {
      const step = this.overtaken.get(reader) ?? this.stepOf(reader);
      for (const input of reader.inputs) {
        const isLater = (positions.get(this.stepOf(input)) ?? -1) > (positions.get(step) ?? steps.length);
        if (step && isLater && input.kind === 'filter') this.overtaken.set(input, step);
      }
    }
  }
}
