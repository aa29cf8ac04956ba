import { printer } from '../../values/print.ts';
import { describeType } from '../../values/schema.ts';
import { type Type, tupleTypeOf } from '../../values/types.ts';
import type { Expr } from '../expr.ts';
import type { Node } from '../nodes.ts';
import { clipped, type Hide, oneLine, quoted } from './words.ts';

/** Shared expressions could otherwise double a text at each level. */
const MAX_LENGTH = 400;
const SUFFIXES: Partial<Record<Type['kind'], string>> = { long: 'L', float: 'F', biginteger: 'BI', bigdecimal: 'BD' };
const BINDING = { or: 1, and: 2, not: 3, compare: 4, sum: 5, product: 6, prefix: 7, atom: 8 };

/** A value as a script would write it. */
export interface Shown {
  readonly text: string;
  /** How tightly its operator binds, if it has one. */
  readonly binding?: number;
  /** The fields of a tuple, where they have texts of their own. */
  readonly parts?: readonly (Shown | undefined)[];
  /** It is the row itself, so its fields need no prefix. */
  readonly isRow?: boolean;
  /** The names of the fields of a tuple, or of a bag's tuples, where the type of an expression may have lost them. */
  readonly type?: Type;
}

export type Row = readonly Shown[];

/** What an expression's text needs from the plan around it. */
export interface Setting {
  readonly hide: Hide;
  nested(rows: Node, outer: readonly Row[]): string;
  scalar(rows: Node): Shown;
}

export const listed = (items: readonly Shown[]): string => items.map(({ text }) => text).join(', ');

function operand({ text, binding = BINDING.atom }: Shown, least: number): string {
  return binding < least ? `(${text})` : text;
}

const fieldName = (type: Type, index: number): string => tupleTypeOf(type).fields?.[index]?.name ?? `$${index}`;

export function fieldOf(whole: Shown, type: Type, index: number): Shown {
  const named = whole.type ?? type;
  const prefix = whole.isRow ? '' : `${operand(whole, BINDING.atom)}.`;
  return (
    whole.parts?.[index] ?? { text: prefix + fieldName(named, index), type: tupleTypeOf(named).fields?.[index]?.type }
  );
}

/** Writes the expressions over one row, `rows[0]`, which lies within the other rows. */
export class ExpressionText {
  private readonly rows: readonly Row[];
  private readonly setting: Setting;
  private readonly known = new Map<Expr, Shown>();

  constructor(rows: readonly Row[], setting: Setting) {
    this.rows = rows;
    this.setting = setting;
  }

  show(expr: Expr): Shown {
    let shown = this.known.get(expr);
    if (shown === undefined) {
      const whole = this.write(expr, this.all(expr.args));
      shown = { ...whole, text: clipped(whole.text, MAX_LENGTH) };
      this.known.set(expr, shown);
    }
    return shown;
  }

  all(exprs: readonly Expr[]): Shown[] {
    return exprs.map((expr) => this.show(expr));
  }

  private write(expr: Expr, args: readonly Shown[]): Shown {
    const [first, second, third] = args;
    const infix = (operator: string, binding: number): Shown => ({
      text: args
        .map((arg, index) => operand(arg, index > 0 && binding > BINDING.and ? binding + 1 : binding))
        .join(` ${operator} `),
      binding,
    });
    switch (expr.kind) {
      case 'constant':
        return { text: this.constant(expr) };
      case 'column':
        return this.rows[expr.depth]?.[expr.index] ?? { text: `$${expr.index}` };
      case 'cast': {
        const { kind } = expr.type;
        if (kind === 'bytearray' || kind === expr.args[0].type.kind) return first;
        const name = describeType(expr.type).startsWith(kind) ? describeType(expr.type) : kind;
        return { text: `(${name})${operand(first, BINDING.prefix)}`, binding: BINDING.prefix, type: expr.type };
      }
      case 'arithmetic':
        return infix(expr.operator, '+-'.includes(expr.operator) ? BINDING.sum : BINDING.product);
      case 'compare':
        return infix(expr.operator, BINDING.compare);
      case 'and':
      case 'or':
        return infix(expr.kind.toUpperCase(), BINDING[expr.kind]);
      case 'negate':
        return { text: `-${operand(first, BINDING.atom)}`, binding: BINDING.prefix };
      case 'not':
        return expr.args[0].kind === 'isNull'
          ? { ...first, text: first.text.replace(/NULL$/, 'NOT NULL') }
          : { text: `NOT ${operand(first, BINDING.prefix)}`, binding: BINDING.not };
      case 'isNull':
        return { text: `${operand(first, BINDING.sum)} IS NULL`, binding: BINDING.compare };
      case 'if':
        return { text: `(${first.text} ? ${second.text} : ${third.text})` };
      case 'tuple':
        return { text: `(${listed(args)})`, parts: args };
      case 'field':
        return fieldOf(first, expr.args[0].type, expr.index);
      case 'rest':
        return { text: `${fieldOf(first, expr.args[0].type, expr.index).text} ..` };
      case 'pad':
        return first;
      case 'concat':
        return { text: listed(args.flatMap((arg, at) => (expr.args[at].kind === 'tuple' ? spread(arg) : arg))) };
      case 'lookup':
        return { text: `${operand(first, BINDING.atom)}#${this.setting.hide(quoted(expr.key))}` };
      case 'pick': {
        const names = expr.indexes.map((index) => fieldName(first.type ?? expr.args[0].type, index));
        return { text: `${operand(first, BINDING.atom)}.${names.length === 1 ? names[0] : `(${names.join(', ')})`}` };
      }
      case 'nested':
        return { text: `{${this.setting.nested(expr.rows, this.rows)}}` };
      case 'scalar': {
        const value = this.setting.scalar(expr.rows);
        return { text: value.text === '*' ? expr.alias : `${expr.alias}.${value.text}`, type: value.type };
      }
      case 'call':
        if (expr.call.name === '$matches') return infix('MATCHES', BINDING.compare);
        return { text: `${oneLine(expr.call.name.replace(/^\$/, ''))}(${listed(args)})` };
    }
  }

  private constant({ value, type }: Extract<Expr, { kind: 'constant' }>): string {
    if (value === null) return 'null';
    const text = printer(type, 'dump')(value);
    const isText = type.kind === 'chararray' || type.kind === 'bytearray' || type.kind === 'datetime';
    return this.setting.hide(isText ? quoted(text) : oneLine(text) + (SUFFIXES[type.kind] ?? ''));
  }
}

/** The fields of a tuple that was written out, or else the tuple. */
export function spread(tuple: Shown): Shown[] {
  return tuple.parts?.map((part, index) => part ?? { text: `$${index}` }) ?? [tuple];
}
