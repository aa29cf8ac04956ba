import type { Trouble } from '../../compile/stage.ts';
import { caster } from '../../values/cast.ts';
import { printer } from '../../values/print.ts';
import type { Type } from '../../values/types.ts';
import type { Value } from '../../values/value.ts';

const EXAMPLE_LENGTH = 60;
/** A function could word every warning differently. */
const MAX_KINDS = 100;

export interface CastSite {
  readonly from: Type;
  readonly to: Type;
  readonly label?: string;
  readonly site: number;
}

/** Counts the values that became null in one task. */
export class Troubles {
  private readonly counted = new Map<string, Trouble>();

  add(site: number, message: string, example?: () => string): void {
    const key = `${site} ${message}`;
    const known = this.counted.get(key);
    if (known !== undefined) known.count++;
    else if (this.counted.size < MAX_KINDS) {
      this.counted.set(key, { site, message, example: example?.().slice(0, EXAMPLE_LENGTH), count: 1 });
    }
  }

  caster({ from, to, label, site }: CastSite): (value: Value) => Value {
    const cast = caster(from, to);
    const message = `${label === undefined ? 'a value' : `field '${label}'`} could not be read as ${to.kind}`;
    return (value) => {
      const result = cast(value);
      if (result === null) this.add(site, message, () => printer(from)(value));
      return result;
    };
  }

  take(): Trouble[] {
    const troubles = [...this.counted.values()];
    this.counted.clear();
    return troubles;
  }
}
