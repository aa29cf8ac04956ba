import type { Operator } from '../../syntax/ast.ts';
import { castResult } from '../../values/cast-rules.ts';
import { OPEN_TUPLE } from '../../values/types.ts';
import { cast, column, field, project } from '../build.ts';
import type { Load } from '../nodes.ts';
import { type Context, located } from './context.ts';
import { declare } from './generate.ts';
import { type Relation, relationOf, type Term } from './relation.ts';

export async function bindLoad(operator: Extract<Operator, { kind: 'load' }>, context: Context): Promise<Relation> {
  const { as, path, using, span } = operator;
  const { base, catalog } = context;
  const { use, record, schema, origin } = await context.imported(context.format(using, 'load'), async (use) => ({
    use,
    ...(await located(using?.span ?? path.span, catalog.loader(use, path.value, base, as))),
  }));
  const format = origin ? { ...use, origin } : use;
  const names = (as ?? schema)?.map(({ name }) => name);
  const node: Load = { kind: 'load', inputs: [], columns: [record], location: path.value, base, format, names, span };
  const row = column(record, 0);
  /** A field as the loader itself describes it. */
  const loaded = (index: number): Term => {
    const raw = field(row, index);
    const own = schema?.[index];
    const type = own ? castResult(raw.type, own.type) : raw.type;
    return { name: own?.name, type, expr: cast(raw, type, { span, label: own?.name }) };
  };
  const terms =
    as?.map((declared, index) => declare(loaded(index), declared, declared.span)) ??
    schema?.map((_, index) => loaded(index));
  if (terms) return relationOf(node, terms, span);
  return { node: record.fields ? project(node, [cast(row, OPEN_TUPLE)], span) : node, packed: true };
}
