import { load } from '../../built.ts';

const SHOWN_LENGTH = 200;

/** A JavaScript value on one short line, for a message. */
export function shown(value: unknown): string {
  const { inspect } = load<typeof import('node:util')>('node:util');
  const limits = { depth: 2, maxArrayLength: 5, maxStringLength: 80, breakLength: Number.POSITIVE_INFINITY };
  const text = inspect(value, { ...limits, compact: true });
  return text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH)}...` : text;
}

/** A JavaScript value that has no form in a type. Whoever catches it knows the row or the function, and words it. */
export class Mismatch {
  /** The way to the value, such as `.orders[2].price`. */
  private path = '';
  private readonly expected: string;
  readonly value: unknown;

  constructor(expected: string, value: unknown) {
    this.expected = expected;
    this.value = value;
  }

  /** Adds a step to the front of the way, if the error is a mismatch. */
  static within(step: string, error: unknown): unknown {
    if (error instanceof Mismatch) error.path = step + error.path;
    return error;
  }

  /** `whole` names what was being converted, such as `row 3`. */
  describe(whole: string): string {
    const place = this.path ? `${whole}, field ${this.path.replace(/^\./, '').slice(0, SHOWN_LENGTH)}` : whole;
    return `${place}: expected ${this.expected}, but got ${shown(this.value)}`;
  }
}
