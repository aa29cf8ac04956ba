import type { DateScanner } from '../../values/date-scanner.ts';
import { MALFORMED } from '../../values/date-scanner.ts';

const ASCII = 128;

/** A set of ASCII words, each with a number. It is a trie, so reading one costs a look-up a byte. */
export class Words {
  private readonly next: Uint8Array;
  private readonly values: Int32Array;

  /** The words may have up to 255 different beginnings. */
  constructor(words: readonly (readonly [string, number])[]) {
    this.next = new Uint8Array(256 * ASCII);
    this.values = new Int32Array(256).fill(MALFORMED);
    let states = 1;
    for (const [word, value] of words) {
      let state = 0;
      for (const char of word) {
        const edge = state * ASCII + char.charCodeAt(0);
        this.next[edge] ||= states++;
        state = this.next[edge];
      }
      this.values[state] = value;
    }
  }

  /** Names count from `first`. Each may be whole or cut to three letters, and as given, in capitals or in lower case. */
  static ofNames(names: string, first: number): Words {
    const forms = (name: string): string[] =>
      [name, name.slice(0, 3)].flatMap((form) => [form, form.toUpperCase(), form.toLowerCase()]);
    const numbered = (group: string, index: number): [string, number][] =>
      group
        .split('|')
        .flatMap(forms)
        .map((form) => [form, first + index]);
    return new Words(names.split(' ').flatMap(numbered));
  }

  /** The number of the word that is the three bytes here. */
  ofThree(bytes: Uint8Array, at: number): number {
    const { next } = this;
    if ((bytes[at] | bytes[at + 1] | bytes[at + 2]) >= ASCII) return MALFORMED;
    const first = next[bytes[at]];
    const second = first && next[first * ASCII + bytes[at + 1]];
    return this.values[second && next[second * ASCII + bytes[at + 2]]];
  }

  /** Takes the longest word that comes next, and gives its number. */
  read(text: DateScanner): number {
    const { next, values } = this;
    const { bytes, end } = text;
    let found = MALFORMED;
    for (let at = text.at, state = 0; at < end && bytes[at] < ASCII; ) {
      state = next[state * ASCII + bytes[at++]];
      if (state === 0) break;
      if (values[state] !== MALFORMED) {
        found = values[state];
        text.at = at;
      }
    }
    return found;
  }
}
