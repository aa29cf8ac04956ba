import { partNeed } from '../../values/need.ts';
import { describeType } from '../../values/schema.ts';
import type { Expr } from '../expr.ts';
import { inOrder } from '../graph.ts';
import type { Needs } from '../needs.ts';
import type { Aggregate, Group, Join, Load, Node, Project, SortKey } from '../nodes.ts';
import { ExpressionText, listed, type Row, type Setting, type Shown, spread } from './expression-text.ts';
import type { Origins } from './origins.ts';
import { counted, type Hide, placeText } from './words.ts';

/** What one node does, in the words of Pig Latin. */
export interface Operation {
  readonly verb: string;
  readonly detail: string;
  /** What the optimiser made of it. */
  readonly notes: readonly string[];
}

interface Described {
  /** Absent if the node only passes its columns on. */
  readonly operation?: Operation;
  readonly row: Row;
}

/** A node's inputs, as its expressions see them. */
interface Input {
  readonly alias: string;
  readonly row: Row;
  readonly text: ExpressionText;
}

const ROW: Shown = { text: '*', isRow: true };

function does(verb: string, detail: string, row: Row, ...notes: (string | false | undefined)[]): Described {
  return { operation: { verb, detail, notes: notes.filter((note) => typeof note === 'string') }, row };
}

const keysText = (keys: Row): string => (keys.length === 1 ? keys[0].text : `(${listed(keys)})`);

function byKeys({ keys }: Group | Aggregate | Join, inputs: readonly Input[]): string[] {
  return inputs.map(
    ({ alias, text }, at) => `${alias} ${keys[at].length > 0 ? `BY ${keysText(text.all(keys[at]))}` : 'ALL'}`,
  );
}

function sortText(keys: readonly SortKey[], text: ExpressionText): string {
  return `BY ${keys.map(({ expr, descending }) => text.show(expr).text + (descending ? ' DESC' : '')).join(', ')}`;
}

/** Words the nodes of a plan. A node is described after its inputs, whose column names it takes. */
export class NodeText implements Setting {
  readonly hide: Hide;
  private readonly origins: Origins;
  private readonly needs: Needs;
  private readonly rows = new Map<Node, Row>();
  private readonly aliases = new Map<Node, string>();

  constructor(origins: Origins, needs: Needs, hide: Hide) {
    this.origins = origins;
    this.needs = needs;
    this.hide = hide;
  }

  operationOf(node: Node): Operation | undefined {
    const { operation, row } = this.describe(node, []);
    this.rows.set(node, this.origins.namesOf(node) ?? row);
    const isInput = this.origins.overtakenBy(node) !== undefined || (!operation && !this.origins.endsStep(node));
    const alias = isInput ? undefined : this.origins.stepOf(node)?.alias;
    this.aliases.set(node, alias ?? this.aliasOf(node.inputs[0]));
    return operation;
  }

  /** What a reader calls the node's rows. */
  aliasOf(node: Node): string {
    return this.aliases.get(node) ?? '';
  }

  nested(rows: Node, outer: readonly Row[]): string {
    const operations = inOrder([rows], (node) => node.inputs).flatMap((node) => {
      const { operation, row } = this.describe(node, outer);
      this.rows.set(node, row);
      return operation ? `${operation.verb} ${operation.detail}`.trim() : [];
    });
    return operations.join(' | ');
  }

  scalar(rows: Node): Shown {
    return this.rows.get(rows)?.[0] ?? ROW;
  }

  private describe(node: Node, outer: readonly Row[]): Described {
    const inputs = node.inputs.map((input): Input => {
      const row = this.rows.get(input) ?? [];
      return { alias: this.aliasOf(input), row, text: new ExpressionText([row, ...outer], this) };
    });
    const { row, text }: Omit<Input, 'alias'> = inputs.at(0) ?? { row: [], text: new ExpressionText(outer, this) };
    switch (node.kind) {
      case 'load':
        return this.load(node);
      case 'unnest': {
        const bag = text.show(node.bag);
        return does('', bag.text, [{ ...ROW, type: bag.type ?? node.bag.type }]);
      }
      case 'filter': {
        const later = this.origins.overtakenBy(node);
        return does('FILTER', `BY ${text.show(node.condition).text}`, row, later && `pushed up, before ${later.alias}`);
      }
      case 'project':
        return this.project(node, inputs[0]);
      case 'expand': {
        const bag = row[node.column];
        return does('FLATTEN', bag.text, row.with(node.column, { ...ROW, type: bag.type }));
      }
      case 'apply': {
        const results = node.calls.map(({ call }) => text.show(call));
        return does(
          'CALL',
          results.map((result) => result.text).join(', '),
          [...row, ...results],
          'many rows at a time, in another process',
        );
      }
      case 'stream':
        return does('STREAM', `THROUGH \`${this.hide(node.command.text)}\``, [{ ...ROW, type: node.columns[0] }]);
      case 'group':
        return this.group(node, inputs);
      case 'aggregate':
        return this.aggregate(node, inputs);
      case 'join':
        return join(node, inputs);
      case 'union':
        return does('UNION', inputs.map(({ alias }) => alias).join(', '), row);
      case 'order': {
        const note = node.top !== undefined && `keeps only the first ${counted(node.top, 'row')}, with no full sort`;
        return does('ORDER', sortText(node.keys, text), row, note);
      }
      case 'distinct':
        return does('DISTINCT', '', row);
      case 'limit':
        return does('LIMIT', text.show(node.count).text.replace(/^(\(long\))?(\d+)L?$/, '$2'), row);
      case 'rank': {
        const detail = node.keys.length > 0 ? sortText(node.keys, text) + (node.dense ? ' DENSE' : '') : '';
        return does('RANK', detail, [{ text: 'rank' }, ...row]);
      }
      case 'checkpoint':
        return does('KEEP', '', row, 'its rows are computed once, and kept for later stages');
    }
  }

  private load(node: Load): Described {
    const need = partNeed(this.needs.of(node), 0) ?? new Map();
    const parts = node.names?.map((name, index) => ({ text: name ?? `$${index}` }));
    const unread = parts?.filter((_, index) => partNeed(need, index) === undefined) ?? [];
    const positions = need === 'all' || parts ? [] : [...need.keys()].map(Number).sort((a, b) => a - b);
    return does(
      'LOAD',
      node.rows ? counted(node.rows.length, 'given row') : placeText(node.location, node.format, this.hide),
      [{ ...ROW, parts }],
      unread.length > 0 && `pruned, so never parsed: ${listed(unread)}`,
      positions.length > 0 && `parses only ${positions.map((index) => `$${index}`).join(', ')}`,
    );
  }

  private project(node: Project, input: Input): Described {
    const values = input.text.all(node.exprs);
    const names = this.origins.namesOf(node);
    const need = this.needs.of(node);
    const used = [...values.keys()].filter((index) => partNeed(need, index) !== undefined);
    const [source] = node.inputs;
    if (source.kind === 'load' && source.span === node.span && source.names) {
      const fields = used.map((at) => `${source.names?.[at] ?? `$${at}`}: ${describeType(node.columns[at])}`);
      return used.length > 0 ? does('AS', `(${fields.join(', ')})`, values) : { row: values };
    }
    const isPacking = node.exprs.length === 1 && node.exprs[0].kind === 'tuple' && (!names || names[0].isRow);
    if (isPacking) {
      const fields = listed(spread(values[0]));
      const row = [{ ...values[0], text: '*' }];
      return fields === listed(input.row) ? { row } : does('GENERATE', fields, row);
    }
    const items = used.map((index) => {
      const [{ text }, name] = [values[index], names?.[index]];
      return !name || name.isRow || name.text === text || name.text === `$${index}` ? text : `${text} AS ${name.text}`;
    });
    // The totals of a fused GROUP are shown at the FOREACH that asked for them.
    const asksTotals = source.kind === 'aggregate' && source.span !== node.span;
    const passesOn = !asksTotals && items.join(', ') === listed(input.row);
    const namesGroup = source.kind === 'group' && source.span === node.span;
    const feedsScalar = !names && node.exprs.length === 1 && node.exprs[0].kind === 'column';
    if (passesOn || namesGroup || feedsScalar) return { row: values };
    const unused = names?.filter((_, index) => partNeed(need, index) === undefined) ?? [];
    return does(
      'GENERATE',
      items.join(', '),
      values,
      unused.length > 0 && `pruned, so never computed: ${listed(unused)}`,
    );
  }

  private group(node: Group, inputs: readonly Input[]): Described {
    const { top } = node;
    const keys = groupKeys(node, inputs[0]);
    const bags = inputs.map(({ alias }, index) => ({ text: alias, type: node.columns[keys.length + index] }));
    const order = top && sortText(top.keys, inputs[0].text);
    const note = top && `keeps only the first ${counted(top.count, 'row')} of each group, ${order}`;
    return does(inputs.length > 1 ? 'COGROUP' : 'GROUP', byKeys(node, inputs).join(', '), [...keys, ...bags], note);
  }

  private aggregate(node: Aggregate, inputs: readonly Input[]): Described {
    const measures = node.measures.map(({ call, input, tuple, when }): Shown => {
      const { text } = inputs[input];
      const values = spread(text.show(tuple));
      const condition = when ? ` WHERE ${text.show(when).text}` : '';
      return { text: `${call.call.name}(${values.length > 1 ? inputs[input].alias : listed(values)}${condition})` };
    });
    const isWholeRow = (keys: readonly Expr[]): boolean =>
      keys.length === node.inputs[0].columns.length && keys.every((key) => key.kind === 'column');
    if (measures.length === 0 && inputs.length === 1 && isWholeRow(node.keys[0]))
      return does('DISTINCT', listed(inputs[0].row), inputs[0].row);
    const fused = measures.length > 0 ? `fused with ${listed(measures)}: ` : '';
    return does(
      new Set(node.origins).size > 1 ? 'COGROUP' : 'GROUP',
      [...new Set(byKeys(node, inputs))].join(', '),
      [...groupKeys(node, inputs[0]), ...measures],
      `${fused}builds no bags`,
    );
  }
}

function groupKeys({ keys: [keys] }: Group | Aggregate, { text }: Input): Row {
  return keys.length === 1 ? [{ text: 'group' }] : text.all(keys);
}

function join(node: Join, inputs: readonly Input[]): Described {
  const row = inputs.flatMap(({ alias, row: own }, index) =>
    node.inputs[index].span === node.span && node.inputs[index].kind === 'join'
      ? own
      : own.map((one) => (one.isRow ? { text: alias, type: one.type } : { ...one, text: `${alias}::${one.text}` })),
  );
  if (node.keys[0].length === 0) {
    const ranges = node.ranges?.map(({ exprs, lower, strict }) =>
      [lower, 1 - lower].map((side) => inputs[side].text.show(exprs[side]).text).join(strict ? ' < ' : ' <= '),
    );
    const note = ranges && `searches by ${ranges.join(' AND ')}, instead of trying every pair`;
    return does('CROSS', inputs.map(({ alias }) => alias).join(', '), row, note);
  }
  const [left, right] = node.keeps;
  const outer = left || right ? ` ${left && right ? 'FULL' : left ? 'LEFT' : 'RIGHT'} OUTER` : '';
  return does('JOIN', byKeys(node, inputs).join(`${outer}, `), row);
}
