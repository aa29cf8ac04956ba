import { isoAt } from '../../catalog.ts';
import type { Place, Problem, Troubles } from '../../diagnostics/troubles.ts';
import { heapCursors } from '../../runtime/char-sets.ts';
import { u8 } from '../../runtime/heap.ts';
import { textAt } from '../../runtime/scratch.ts';
import { caster } from '../../values/cast.ts';
import type { Need } from '../../values/need.ts';
import { textParser } from '../../values/parse-nested.ts';
import { printer } from '../../values/print.ts';
import type { Type } from '../../values/types.ts';
import type { Value } from '../../values/value.ts';

interface CastSite {
  readonly from: Type;
  readonly to: Type;
  readonly label?: string;
  readonly need?: Need;
  readonly site: number;
}

const problemOf = ({ to, label }: CastSite): Problem => ({
  kind: 'cast',
  message: `${label === undefined ? 'a value' : `field '${label}'`} could not be read as ${to.kind}`,
  type: to.kind,
});

function heapParser({ from, to, need }: CastSite): (start: number, end: number) => Value {
  if (to.kind === 'datetime') return isoAt;
  if (from.kind === 'chararray') {
    const cast = caster(from, to);
    return (start, end) => cast(textAt(start, end));
  }
  const parse = textParser(to, need, heapCursors());
  return (start, end) => parse(u8, start, end);
}

/** Makes casts that count their failures for the run's report. */
export class CountedCasts {
  private readonly troubles: Troubles;
  private readonly placeOf: (address: number) => Place | undefined;

  constructor(troubles: Troubles, placeOf: (address: number) => Place | undefined) {
    this.troubles = troubles;
    this.placeOf = placeOf;
  }

  caster(site: CastSite): (value: Value) => Value {
    const cast = caster(site.from, site.to);
    const problem = problemOf(site);
    const fail = (value: Value): null => {
      const isEmpty = value === '' || (value instanceof Uint8Array && value.length === 0);
      if (!isEmpty) this.troubles.add(site.site, problem, () => ({ text: printer(site.from)(value) }));
      return null;
    };
    return (value) => cast(value) ?? fail(value);
  }

  /** Casts a chararray or loaded bytes in the heap. An empty text is a missing value, not a bad one. */
  parser(site: CastSite): (start: number, end: number) => Value {
    const parse = heapParser(site);
    const problem = problemOf(site);
    const fail = (start: number, end: number): null => {
      if (start < end)
        this.troubles.add(site.site, problem, () => ({ text: textAt(start, end), place: this.placeOf(start) }));
      return null;
    };
    if (site.to.kind !== 'datetime') return (start, end) => parse(start, end) ?? fail(start, end);
    // As in Pig, 20240102 is a year, which no one means.
    const checked = (start: number, end: number): Value => {
      const date = parse(start, end);
      if (date !== null && /^\d{5,}$/.test(textAt(start, end))) {
        this.troubles.add(site.site, { kind: 'far-year' }, () => ({
          text: textAt(start, end),
          place: this.placeOf(start),
        }));
      }
      return date;
    };
    return (start, end) =>
      (end - start < 'yyyy-MM-dd'.length ? checked(start, end) : parse(start, end)) ?? fail(start, end);
  }
}
