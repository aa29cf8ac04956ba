const EXAMPLES = 3;
const EXAMPLE_LENGTH = 200;
/** A function could word every warning differently. */
const MAX_KINDS = 16;

/** A line of an input, counted from 1 within the split that begins at the byte `from`. */
export interface Place {
  readonly path: string;
  readonly from: number;
  readonly line?: number;
}

export interface Example {
  readonly text: string;
  readonly place?: Place;
}

/** Something wrong with the data that does not stop a run. */
export type Problem =
  /** `message` says what could not be read as `type`. */
  | { readonly kind: 'cast'; readonly message: string; readonly type: string }
  /** A function gave null, or a loader met a record that it could not read. */
  | { readonly kind: 'function' | 'record'; readonly message: string }
  /** A user's function gave a value that does not fit its schema, or warned of something. */
  | { readonly kind: 'misfit' | 'warned'; readonly message: string }
  | {
      readonly kind: 'short' | 'long' | 'blank' | 'not-utf8' | 'utf16' | 'binary' | 'far-year' | 'header' | 'quotes';
      readonly message?: never;
    };

/** How often a problem came up at one site of a stage, and the first few times. */
export interface Trouble {
  readonly site: number;
  readonly problem: Problem;
  count: number;
  readonly examples: Example[];
}

export class Troubles {
  /** By site, then by problem. */
  private readonly counted = new Map<number, Map<string, Trouble>>();

  /** `example` is called only while more are wanted. */
  add(site: number, problem: Problem, example?: () => Example, count = 1): void {
    const trouble = this.find(site, problem);
    if (trouble === undefined) return;
    trouble.count += count;
    if (example === undefined || trouble.examples.length === EXAMPLES) return;
    const { text, place } = example();
    trouble.examples.push({ text: text.slice(0, EXAMPLE_LENGTH), place });
  }

  merge({ site, problem, count, examples }: Trouble): void {
    this.add(site, problem, undefined, count);
    for (const example of examples) this.add(site, problem, () => example, 0);
  }

  take(): Trouble[] {
    const troubles = [...this.counted.values()].flatMap((ofSite) => [...ofSite.values()]);
    this.counted.clear();
    return troubles;
  }

  private find(site: number, problem: Problem): Trouble | undefined {
    const key = problem.message ?? problem.kind;
    const ofSite = this.counted.get(site) ?? new Map<string, Trouble>();
    if (!ofSite.has(key) && ofSite.size < MAX_KINDS) {
      ofSite.set(key, { site, problem, count: 0, examples: [] });
      this.counted.set(site, ofSite);
    }
    return ofSite.get(key);
  }
}
