import { PigError } from '../diagnostics/diagnostic.ts';
import {
  BYTEARRAY,
  bagOf,
  type Field,
  mapOf,
  OPEN_TUPLE,
  type Schema,
  type TupleType,
  type Type,
  tupleOf,
} from './types.ts';

const TOKEN = /[A-Za-z_]\w*(?:::[A-Za-z_]\w*)*|\S/g;
const NAME = /^[A-Za-z_]/;
const SIMPLE_KIND = /^(?:boolean|int|long|float|double|biginteger|bigdecimal|datetime|chararray|bytearray)$/;
const MAX_NESTING = 100;

/** Reads a schema given as a string, such as `a:int, b:{(x, y:long)}`. As in Pig, `(a, b)` is one field: a tuple. */
export function parseSchema(text: string): Schema {
  return new SchemaParser(text).parse();
}

class SchemaParser {
  private readonly text: string;
  private readonly tokens: readonly string[];
  private at = 0;
  private depth = 0;

  constructor(text: string) {
    this.text = text;
    this.tokens = text.match(TOKEN) ?? [];
  }

  parse(): Schema {
    const fields = this.fields();
    if (this.at < this.tokens.length) this.unexpected("',' or the end");
    return fields;
  }

  private fields(): Field[] {
    const fields: Field[] = [];
    const names = new Set<string>();
    do {
      const field = this.field();
      if (field.name !== undefined) {
        if (names.has(field.name)) this.fail(`two fields are named '${field.name}'`);
        names.add(field.name);
      }
      fields.push(field);
    } while (this.accept(','));
    return fields;
  }

  private field(): Field {
    const name = this.label();
    if (name !== undefined) return name.toLowerCase() === 'null' ? { type: this.type() } : { name, type: this.type() };
    const word = this.peek();
    if (!NAME.test(word) || SIMPLE_KIND.test(word) || /^[([{]$/.test(this.peek(1))) return { type: this.type() };
    return { name: this.tokens[this.at++], type: BYTEARRAY };
  }

  /** Takes a `name:` if one is next. */
  private label(): string | undefined {
    if (!NAME.test(this.peek()) || this.peek(1) !== ':') return undefined;
    this.at += 2;
    return this.tokens[this.at - 2];
  }

  private type(): Type {
    const word = this.peek();
    if (SIMPLE_KIND.test(word)) {
      this.at++;
      return { kind: word } as Type;
    }
    if (word === 'tuple' || word === '(') return this.tuple();
    if (word === 'bag' || word === '{')
      return this.enclosed('bag', '{', '}', () => this.bagContent()) ?? bagOf(OPEN_TUPLE);
    if (word !== 'map' && word !== '[') this.unexpected('a type');
    const value = this.enclosed('map', '[', ']', () => {
      this.label();
      return this.type();
    });
    return mapOf(value ?? BYTEARRAY);
  }

  private tuple(): TupleType {
    return this.enclosed('tuple', '(', ')', () => tupleOf(this.fields())) ?? OPEN_TUPLE;
  }

  /** DESCRIBE prints a relation as `{a: int,b: long}`, so fields are also taken with no tuple around them. */
  private bagContent(): Type {
    const fields = this.fields();
    const [{ name, type }] = fields;
    return fields.length === 1 && type.kind === 'tuple' ? bagOf(type, name) : bagOf(tupleOf(fields));
  }

  /** Reads `keyword? open content? close`. */
  private enclosed<Content>(keyword: string, open: string, close: string, content: () => Content): Content | undefined {
    this.accept(keyword);
    if (!this.accept(open)) this.unexpected(`'${open}'`);
    if (this.accept(close)) return undefined;
    if (++this.depth > MAX_NESTING) this.fail(`it is nested more than ${MAX_NESTING} deep`);
    const result = content();
    this.depth--;
    if (!this.accept(close)) this.unexpected(`'${close}'`);
    return result;
  }

  private peek(ahead = 0): string {
    return this.tokens[this.at + ahead]?.toLowerCase() ?? '';
  }

  private accept(token: string): boolean {
    if (this.peek() !== token) return false;
    this.at++;
    return true;
  }

  private unexpected(wanted: string): never {
    return this.fail(
      `expected ${wanted}, found ${this.at < this.tokens.length ? `'${this.tokens[this.at]}'` : 'the end'}`,
    );
  }

  private fail(reason: string): never {
    const shown = this.text.length > 80 ? `${this.text.slice(0, 80)}...` : this.text;
    throw new PigError('bad-schema', `cannot read the schema '${shown}': ${reason}`, {
      hint: "write it as after AS, for example 'name:chararray, scores:{(n:int)}'",
    });
  }
}
