import { PigError } from '../../diagnostics/diagnostic.ts';
import type { Span } from '../../diagnostics/span.ts';
import { type Field, type Schema, type TupleType, type Type, tupleOf } from '../../values/types.ts';

/**
 * After `b = a`, Pig names the fields of a GROUP or a JOIN of `b` after `a`. Such a field answers to the name that the
 * script wrote as well.
 */
export interface NamedField extends Field {
  readonly synonym?: string;
}

/** Finds fields by name, in a time that does not grow with the width of the schema. */
export class FieldNames {
  private readonly indexes = new WeakMap<Schema, Map<string, number[]>>();
  private readonly calledBySynonym = new WeakSet<Field>();

  /** The positions that a name may mean: an exact match, else each field that ends in `::name`. */
  matches(schema: readonly NamedField[], name: string): number[] {
    const candidates = this.index(schema).get(shortName(name)) ?? [];
    const suffix = `::${name}`;
    for (const key of ['name', 'synonym'] as const) {
      let found = candidates.filter((index) => schema[index][key] === name);
      if (found.length === 0) found = candidates.filter((index) => schema[index][key]?.endsWith(suffix));
      if (found.length === 0) continue;
      if (key === 'synonym') for (const index of found) this.calledBySynonym.add(schema[index]);
      return found;
    }
    return [];
  }

  find(schema: Schema, name: string, span: Span): number | undefined {
    const found = this.matches(schema, name);
    if (found.length < 2) return found[0];
    const choices = found.slice(0, 4).map((index) => schema[index].name);
    throw new PigError('ambiguous-field', `'${name}' could mean more than one field`, {
      span,
      hint: `write ${new Set(choices).size > 1 ? choices.join(' or ') : `its position, such as $${found[0]}`}`,
    });
  }

  /** A field keeps Pig's name for it until the script uses the synonym, which Pig would have refused. */
  shown(field: NamedField): Field {
    return this.calledBySynonym.has(field) ? { name: field.synonym, type: field.type } : field;
  }

  private index(schema: readonly NamedField[]): Map<string, number[]> {
    const known = this.indexes.get(schema);
    if (known) return known;
    const index = new Map<string, number[]>();
    schema.forEach(({ name, synonym }, position) => {
      for (const key of new Set([name, synonym].flatMap((full) => (full === undefined ? [] : [shortName(full)])))) {
        const positions = index.get(key);
        if (positions) positions.push(position);
        else index.set(key, [position]);
      }
    });
    this.indexes.set(schema, index);
    return index;
  }
}

/** The name without its `relation::` prefixes. */
export function shortName(name: string): string {
  const cut = name.lastIndexOf('::');
  return cut < 0 ? name : name.slice(cut + 2);
}

export function withShortNames(schema: Schema): Schema {
  const inTuple = (tuple: TupleType): TupleType => (tuple.fields ? tupleOf(withShortNames(tuple.fields)) : tuple);
  const inType = (type: Type): Type => {
    if (type.kind === 'bag') return { ...type, tuple: inTuple(type.tuple) };
    return type.kind === 'tuple' ? inTuple(type) : type;
  };
  return schema.map(({ name, type }) => ({ name: name && shortName(name), type: inType(type) }));
}
