import { Random } from '../../bench/data/random.ts';

/** A way to make something, with its weight. It gives undefined where it does not apply. */
export type Way<Result> = readonly [weight: number, make: () => Result | undefined];

/** Seeded choices, and names that are new in one script. */
export class Dice extends Random {
  private names = 0;

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  one<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }

  /** Undefined when there is nothing to choose from. */
  any<Item>(items: readonly Item[]): Item | undefined {
    return items.at(this.below(items.length));
  }

  /** Up to `count` different items, in any order. */
  some<Item>(items: readonly Item[], count: number): Item[] {
    const rest = [...items];
    return Array.from({ length: Math.min(count, items.length) }, () => rest.splice(this.below(rest.length), 1)[0]);
  }

  times<Item>(low: number, high: number, make: (index: number) => Item): Item[] {
    return Array.from({ length: this.between(low, high) }, (_, index) => make(index));
  }

  /** Tries ways by their weights until one applies. At least one must. */
  weighted<Result>(ways: readonly Way<Result>[]): Result {
    const rest = ways.filter(([weight]) => weight > 0);
    for (;;) {
      let point = this.fraction() * rest.reduce((sum, [weight]) => sum + weight, 0);
      const index = rest.findIndex(([weight]) => {
        point -= weight;
        return point < 0;
      });
      const result = rest.splice(index, 1)[0][1]();
      if (result !== undefined) return result;
    }
  }

  name(prefix: string): string {
    return `${prefix}${++this.names}`;
  }
}
