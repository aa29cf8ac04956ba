/** Scrambles a 32-bit number. Two tables agree on a fact about a key by both taking it from here. */
export function scramble(value: number): number {
  const first = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return (second ^ (second >>> 16)) >>> 0;
}

/** A seeded source of field values. */
export class Random {
  private state: number;

  constructor(seed: string) {
    this.state = Buffer.from(seed).reduce((state, byte) => scramble(state + byte), 1) | 0;
  }

  fraction(): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    return scramble(this.state) / 2 ** 32;
  }

  below(limit: number): number {
    return Math.floor(this.fraction() * limit);
  }

  between(low: number, high: number): number {
    return low + this.below(high - low + 1);
  }

  /** Below the limit, with a chance of about 1/rank, as words and popular pages have. */
  skewed(limit: number): number {
    return Math.floor((limit + 1) ** this.fraction()) - 1;
  }

  pick(choices: readonly string[]): string {
    return choices[this.below(choices.length)];
  }

  /** An empty field with the given chance. */
  orNull(chance: number, field: string): string {
    return this.fraction() < chance ? '' : field;
  }

  words(count: number, vocabulary: number = 2000): string {
    let text = word(this.skewed(vocabulary));
    for (let i = 1; i < count; i++) text += ` ${word(this.skewed(vocabulary))}`;
    return text;
  }
}

const SYLLABLES = [...'bcdfghklmnprstvz'].flatMap((consonant) => [...'aeiou'].map((vowel) => consonant + vowel));

/** A different made-up word for each number, longer for a larger one. */
export function word(index: number): string {
  const last = SYLLABLES[index % SYLLABLES.length];
  return index < SYLLABLES.length ? last : word(Math.floor(index / SYLLABLES.length)) + last;
}

export function padded(value: number, width: number): string {
  return String(value).padStart(width, '0');
}

export function money(cents: number): string {
  return `${Math.floor(cents / 100)}.${padded(cents % 100, 2)}`;
}

/** Consecutive days as yyyy-MM-dd. */
export function daysFrom(first: string, count: number): string[] {
  return Array.from({ length: count }, (_, day) =>
    new Date(Date.parse(first) + day * 86_400_000).toISOString().slice(0, 10),
  );
}
