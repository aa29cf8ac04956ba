import { PigError } from '../../../diagnostics/diagnostic.ts';
import { parseSchema } from '../../../values/schema-parser.ts';
import { bagOf, type Field, mapOf, type Schema, type Type, tupleOf } from '../../../values/types.ts';
import type { Node, ParquetFile } from './file.ts';
import { isMarked, scalarType } from './scalars.ts';

/** The key under which parquet-pig keeps the schema of the rows that it stored. */
export const PIG_SCHEMA = 'pig.schema';

/** Some writers call the root repeated. */
export const isRepeated = (node: Node): boolean => node.repetition > 0 && node.element.repetition_type === 'REPEATED';

/** What one value of a field is. A list's or a map's only child is repeated. */
export function kindOf({ element, children }: Node): 'scalar' | 'list' | 'map' | 'struct' {
  if (children.length === 0) return 'scalar';
  if (children.length > 1 || !isRepeated(children[0])) return 'struct';
  if (isMarked(element, 'LIST')) return 'list';
  const isMap = isMarked(element, 'MAP') || isMarked(element, 'MAP_KEY_VALUE');
  return isMap && children[0].children.length === 2 ? 'map' : 'struct';
}

function valueType(node: Node): Type {
  switch (kindOf(node)) {
    case 'scalar':
      return scalarType(node.element);
    case 'list':
      return fieldOf(node.children[0]).type;
    case 'map':
      return mapOf(fieldOf(node.children[0].children[1]).type);
    case 'struct':
      return tupleOf(node.children.map(fieldOf));
  }
}

export function fieldOf(node: Node): Field {
  const { name } = node.element;
  const type = valueType(node);
  if (!isRepeated(node)) return { name, type };
  return { name, type: type.kind === 'tuple' ? bagOf(type, name) : bagOf(tupleOf([{ name, type }]), 'value') };
}

export function schemaOf({ metadata, root }: ParquetFile): Schema {
  const own = root.children.map(fieldOf);
  const text = metadata.key_value_metadata?.find(({ key }) => key === PIG_SCHEMA)?.value;
  try {
    const stored = text ? parseSchema(text) : [];
    // A tool that rewrites a file may keep the note while it changes the columns.
    const fits = (field: Field, index: number): boolean => (field.name ?? `field_${index}`) === own[index].name;
    return stored.length === own.length && stored.every(fits) ? stored : own;
  } catch (error) {
    if (error instanceof PigError) return own;
    throw error;
  }
}

/** The child that a wanted field reads. One with no name goes by its position. */
export function childFor(parent: Node, { name }: Field, index: number, byPosition: boolean): Node | undefined {
  if (byPosition || name === undefined) return parent.children[index];
  return parent.children.find((child) => child.element.name === name);
}
