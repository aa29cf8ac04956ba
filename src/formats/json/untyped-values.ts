import { doubleText } from '../../values/float-text.ts';
import { javaMapOrder } from '../../values/map-order.ts';
import type { Need } from '../../values/need.ts';
import { Bag, type Tuple, type Value } from '../../values/value.ts';
import { quoted } from './escapes.ts';
import { doubleOf, longOf } from './numbers.ts';
import * as json from './scanner.ts';

export const MAX_DEPTH = 500;
/** What json-simple, elephant-bird's JSON library, escapes. */
const UNSAFE = /["\\/\p{Cc}\u2000-\u20ff]/gu;

/** What is made of a value: nothing, Pig's values, or its JSON. */
type Form = 'none' | 'value' | 'json';

/** Reads JSON as elephant-bird does: every scalar is a chararray, and commas and colons may be missing or doubled. */
export class UntypedValues {
  readonly scanner = new json.Scanner(false);
  tooDeep = false;
  private readonly nests: boolean;

  /** Unless it `nests`, an inner object or array is given as its JSON. */
  constructor(nests: boolean) {
    this.nests = nests;
  }

  /** Undefined unless the line is one object. */
  line(need: Need): Value | undefined {
    const { scanner } = this;
    const map = scanner.take(json.OPEN_OBJECT) ? this.object('value', need, 1) : undefined;
    scanner.peek();
    return scanner.at === scanner.lineEnd ? map : undefined;
  }

  private value(form: Form, depth: number): Value | undefined {
    const { scanner } = this;
    const kind = scanner.token();
    if (kind === json.MALFORMED) return undefined;
    if (kind >= json.OBJECT) return this.container(kind, form === 'value' && !this.nests ? 'json' : form, depth + 1);
    if (kind === json.WHOLE) {
      const value = longOf(kind, scanner.start, scanner.end);
      return form === 'none' || value === undefined ? value : String(value);
    }
    if (form === 'none' || kind === json.NULL) return null;
    if (kind === json.FRACTION) {
      const value = doubleOf(kind, scanner.start, scanner.end) ?? 0;
      return form === 'json' && !Number.isFinite(value) ? null : doubleText(value);
    }
    return form === 'json' && kind >= json.STRING ? quoted(scanner.text(kind), UNSAFE) : scanner.text(kind);
  }

  private container(kind: number, form: Form, depth: number): Value | undefined {
    if (depth <= MAX_DEPTH) return kind === json.OBJECT ? this.object(form, 'all', depth) : this.array(form, depth);
    this.tooDeep = true;
    return undefined;
  }

  private object(form: Form, need: Need, depth: number): Value | undefined {
    const { scanner } = this;
    const map = form === 'none' ? null : new Map<string, Value>();
    while (!this.closes(json.CLOSE_OBJECT)) {
      const kind = scanner.token();
      if (kind !== json.STRING && kind !== json.ESCAPED) return undefined;
      const key = map ? scanner.text(kind) : '';
      const isNeeded = need === 'all' || need.has(key);
      while (scanner.take(json.COLON));
      const value = this.value(isNeeded ? form : 'none', depth);
      if (value === undefined) return undefined;
      if (isNeeded) map?.set(key, value);
    }
    if (map === null || form === 'value') return map;
    const members = javaMapOrder(map).map(([key, value]) => `${quoted(key, UNSAFE)}:${value}`);
    return `{${members.join(',')}}`;
  }

  private array(form: Form, depth: number): Value | undefined {
    const tuples: Tuple[] = [];
    while (!this.closes(json.CLOSE_ARRAY)) {
      const value = this.value(form, depth);
      if (value === undefined) return undefined;
      if (form !== 'none') tuples.push([value]);
    }
    return form === 'json' ? `[${tuples.map(([value]) => String(value)).join(',')}]` : Bag.of(tuples);
  }

  private closes(bracket: number): boolean {
    while (this.scanner.take(json.COMMA));
    return this.scanner.take(bracket);
  }
}
