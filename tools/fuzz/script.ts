import { fieldsOf, lines } from './data.ts';
import type { Dice } from './dice.ts';
import { type Column, type Field, type Relation, typeText } from './model.ts';
import { orSimply, type Text, text } from './text.ts';

/** A script while it is being written. */
export class Script {
  readonly dice: Dice;
  readonly statements: Text[] = [];
  readonly files: Text[] = [];
  readonly relations: Relation[] = [];
  /** Fields of one-row relations. */
  readonly scalars: Column[] = [];

  constructor(dice: Dice) {
    this.dice = dice;
  }

  /** `inputs` are what the shrinker may try in place of the operation. */
  define(operation: Text, shape: Omit<Relation, 'alias'>, inputs: readonly Relation[]): Relation {
    const relation = { ...shape, alias: this.dice.name('r') };
    // Rows that stay in order may be counted off by a LIMIT further on.
    const bypasses = shape.isOrdered ? [] : inputs.map(({ alias }) => `FOREACH ${alias} GENERATE *`);
    this.statements.push(text`${relation.alias} = ${orSimply(operation, ...bypasses)};\n`);
    this.relations.push(relation);
    return relation;
  }

  load(fields: readonly Field[] = fieldsOf(this.dice, 2, 5, 2), hasSchema = this.dice.chance(0.87)): Relation {
    const { dice } = this;
    const file = dice.name('in');
    // The generated loops pass rows in batches of about a thousand.
    const isLong = this.files.length === 0 && dice.chance(0.02);
    const rows = dice.chance(0.03) ? 0 : dice.between(4, 14) * (isLong ? 250 : 1);
    this.files.push(text`--- file ${file}\n${lines(dice, fields, rows)}`);
    if (!hasSchema) {
      const positions = fields.map((): Field => ({ type: 'bytearray' }));
      return this.define(`LOAD '${file}'`, { fields: positions, hasSchema, rows }, []);
    }
    const schema = fields.map(({ name, type }) => (type === 'bytearray' ? name : `${name}:${typeText(type)}`));
    return this.define(`LOAD '${file}' AS (${schema.join(', ')})`, { fields, hasSchema, rows }, []);
  }

  /** A small relation that is none of these: an earlier one, or a new file. */
  another(taken: readonly Relation[]): Relation {
    const earlier = this.dice.any(this.relations.filter((each) => !taken.includes(each) && each.rows <= 30));
    return earlier && this.dice.chance(0.35) ? earlier : this.load();
  }
}
