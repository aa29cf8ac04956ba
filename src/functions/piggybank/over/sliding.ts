import type { Value } from '../../../values/value.ts';
import { type Frame, UNBOUNDED } from './window.ts';

/** Takes nulls, which stand for no value. */
export type Merge = (earlier: Value, later: Value) => Value;

/** A queue of values that knows what they merge into. */
export interface SlidingFold {
  add(value: Value): void;
  dropOldest(): void;
  total(): Value;
}

/** Up to this width a window is merged afresh from the left, so a sum of doubles has Pig's last digit. */
const NARROW = 64;

export function slidingFold({ before, after }: Frame, size: number, merge: Merge): SlidingFold {
  if (before === UNBOUNDED) return new GrowingFold(merge);
  const width = after === UNBOUNDED ? size : Math.min(size, before + after + 1);
  return width <= NARROW ? new NarrowFold(merge) : new WideFold(merge);
}

class GrowingFold implements SlidingFold {
  protected readonly merge: Merge;
  protected merged: Value = null;

  constructor(merge: Merge) {
    this.merge = merge;
  }

  add(value: Value): void {
    this.merged = this.merge(this.merged, value);
  }

  dropOldest(): void {
    throw new Error('a window with no start drops nothing');
  }

  total(): Value {
    return this.merged;
  }
}

class NarrowFold implements SlidingFold {
  private readonly merge: Merge;
  private readonly values: Value[] = [];

  constructor(merge: Merge) {
    this.merge = merge;
  }

  add(value: Value): void {
    this.values.push(value);
  }

  dropOldest(): void {
    this.values.shift();
  }

  total(): Value {
    let merged: Value = null;
    for (const value of this.values) merged = this.merge(merged, value);
    return merged;
  }
}

/** A queue made of two stacks. Each value is merged twice, whatever the width, and nothing is subtracted. */
class WideFold extends GrowingFold {
  private readonly newer: Value[] = [];
  /** For each older value, its merge with the older values after it. The oldest is on top. */
  private readonly older: Value[] = [];

  override add(value: Value): void {
    this.newer.push(value);
    super.add(value);
  }

  override dropOldest(): void {
    if (this.older.length === 0) {
      let later: Value = null;
      for (let value = this.newer.pop(); value !== undefined; value = this.newer.pop()) {
        later = this.merge(value, later);
        this.older.push(later);
      }
      this.merged = null;
    }
    this.older.pop();
  }

  override total(): Value {
    return this.merge(this.older.at(-1) ?? null, this.merged);
  }
}
