import { isoAt } from '../../catalog.ts';
import type { Trouble } from '../../compile/stage.ts';
import { heapCursors } from '../../runtime/char-sets.ts';
import { u8 } from '../../runtime/heap.ts';
import { textAt } from '../../runtime/scratch.ts';
import { caster } from '../../values/cast.ts';
import type { Need } from '../../values/need.ts';
import { textParser } from '../../values/parse-nested.ts';
import { printer } from '../../values/print.ts';
import type { Type } from '../../values/types.ts';
import type { Value } from '../../values/value.ts';

const EXAMPLE_LENGTH = 60;
/** A function could word every warning differently. */
const MAX_KINDS = 10;

export interface CastSite {
  readonly from: Type;
  readonly to: Type;
  readonly label?: string;
  readonly need?: Need;
  readonly site: number;
}

/** Counts the values that became null in one task. */
export class Troubles {
  /** By site, then by message. */
  private readonly counted = new Map<number, Map<string, Trouble>>();

  add(site: number, message: string, example?: () => string): void {
    const ofSite = this.counted.get(site) ?? new Map<string, Trouble>();
    const known = ofSite.get(message);
    if (known !== undefined) known.count++;
    else if (ofSite.size < MAX_KINDS) {
      ofSite.set(message, { site, message, example: example?.().slice(0, EXAMPLE_LENGTH), count: 1 });
      this.counted.set(site, ofSite);
    }
  }

  caster(site: CastSite): (value: Value) => Value {
    const cast = caster(site.from, site.to);
    const fail = this.failure(site);
    return (value) => cast(value) ?? fail(() => printer(site.from)(value));
  }

  /** Casts a chararray or loaded bytes in the heap. */
  parser(site: CastSite): (start: number, end: number) => Value {
    const fail = this.failure(site);
    if (site.to.kind === 'datetime') return (start, end) => isoAt(start, end) ?? fail(() => textAt(start, end));
    if (site.from.kind === 'chararray') {
      const cast = this.caster(site);
      return (start, end) => cast(textAt(start, end));
    }
    const parse = textParser(site.to, site.need, heapCursors());
    return (start, end) => parse(u8, start, end) ?? fail(() => textAt(start, end));
  }

  private failure({ to, label, site }: CastSite): (example: () => string) => null {
    const message = `${label === undefined ? 'a value' : `field '${label}'`} could not be read as ${to.kind}`;
    return (example) => {
      this.add(site, message, example);
      return null;
    };
  }

  take(): Trouble[] {
    const troubles = [...this.counted.values()].flatMap((ofSite) => [...ofSite.values()]);
    this.counted.clear();
    return troubles;
  }
}
