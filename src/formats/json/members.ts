import { kernels, u8, view } from '../../runtime/heap.ts';
import { Region } from '../../runtime/region.ts';
import type { Schema } from '../../values/types.ts';
import { CLOSE_OBJECT, COLON, COMMA, ESCAPED, MALFORMED, type Scanner, STRING } from './scanner.ts';

/** The bytes kept of what comes between two values. A longer key is looked up each time. */
const LEAD_SIZE = 64;
const MAX_LEADS = 1024;
export const NO_FIELD = -1;

/** Two overlapping words beat a kernel's call. Bytes that read as NaN only send their key the slow way. */
function isLead(at: number, lead: number, length: number): boolean {
  if (length > 16) return kernels.equalBytes(at, lead, length) === 1;
  if (length >= 8) {
    const last = length - 8;
    return (
      view.getFloat64(at, true) === view.getFloat64(lead, true) &&
      view.getFloat64(at + last, true) === view.getFloat64(lead + last, true)
    );
  }
  const last = length - 4;
  return (
    last >= 0 &&
    view.getInt32(at, true) === view.getInt32(lead, true) &&
    view.getInt32(at + last, true) === view.getInt32(lead + last, true)
  );
}

/** Lists the members of objects, and pairs them with a schema's fields. It expects the keys that it saw last. */
export class Members {
  count = 0;
  /** The kind, start and end of each member's value. */
  tokens = new Int32Array(3 * 16);
  /** The field that each member fills. */
  readonly targets: number[] = [];
  /** The number of members up to the last one that fills a needed field. */
  useful = 0;
  /** The object has too few or too many members to be read by position. */
  misfit = false;
  private readonly scanner: Scanner;
  private readonly needed: readonly boolean[];
  private readonly fieldsByName: ReadonlyMap<string | undefined, number>;
  private readonly neededWidth: number;
  /** The field that each key names. */
  private readonly named: number[] = [];
  /** The text that last led up to each value: a comma, a key and a colon. */
  private readonly leads = new Region().reuse(LEAD_SIZE * MAX_LEADS);
  private readonly leadLengths = new Int32Array(MAX_LEADS);
  /** The count for which `targets` holds, or -1 once a key has changed. */
  private pairedCount = -1;
  /** The first keys name the first fields, as far as any is needed, so that later keys cannot change their pairing. */
  private beginsInOrder = false;

  constructor(scanner: Scanner, schema: Schema, needed: readonly boolean[]) {
    this.scanner = scanner;
    this.needed = needed;
    this.fieldsByName = new Map(schema.map(({ name }, index) => [name, index]));
    this.neededWidth = needed.lastIndexOf(true) + 1;
  }

  /** Reads from after an opening brace, as far as it is well formed. With `mayStop`, it can leave an unneeded rest. */
  read(mayStop: boolean): boolean {
    const { scanner, leads, leadLengths } = this;
    const enough = mayStop && this.beginsInOrder ? this.neededWidth : -1;
    let count = 0;
    let isWhole = true;
    for (; count !== enough || this.pairedCount < 0; count++) {
      const length = count < MAX_LEADS ? leadLengths[count] : 0;
      if (isLead(scanner.at, leads + count * LEAD_SIZE, length)) scanner.at += length;
      else if (scanner.take(CLOSE_OBJECT)) break;
      else isWhole = this.readKey(count);
      const kind = isWhole ? scanner.value() : MALFORMED;
      if (kind === MALFORMED) {
        isWhole = false;
        break;
      }
      const { tokens } = this;
      tokens[count * 3] = kind;
      tokens[count * 3 + 1] = scanner.start;
      tokens[count * 3 + 2] = scanner.end;
    }
    this.count = count;
    if (count !== this.pairedCount) this.pair();
    return isWhole;
  }

  /** Makes a member's value the scanner's last token, and gives its kind. */
  select(member: number): number {
    this.scanner.start = this.tokens[member * 3 + 1];
    this.scanner.end = this.tokens[member * 3 + 2];
    return this.tokens[member * 3];
  }

  private readKey(member: number): boolean {
    const { scanner } = this;
    const start = scanner.at;
    const kind = member === 0 || scanner.take(COMMA) ? scanner.token() : MALFORMED;
    if ((kind !== STRING && kind !== ESCAPED) || !scanner.take(COLON)) return false;
    scanner.peek();
    const field = this.fieldsByName.get(scanner.text(kind)) ?? NO_FIELD;
    if (this.named[member] !== field) this.pairedCount = -1;
    this.named[member] = field;
    if (member < MAX_LEADS) {
      const length = scanner.at - start <= LEAD_SIZE ? scanner.at - start : 0;
      this.leadLengths[member] = length;
      for (let index = 0; index < length; index++) u8[this.leads + member * LEAD_SIZE + index] = u8[start + index];
    }
    if (member * 3 === this.tokens.length) {
      const larger = new Int32Array(member * 6);
      larger.set(this.tokens);
      this.tokens = larger;
    }
    return true;
  }

  /** An object with all the schema's names, or with no other keys, is read by name. Any other is read by position. */
  private pair(): void {
    const { count, named, needed, targets } = this;
    const isFilled = needed.map(() => false);
    let found = 0;
    let inOrder = 0;
    for (let member = 0; member < count; member++) {
      const field = named[member];
      if (field === member && inOrder === member) inOrder++;
      targets[member] = field === NO_FIELD || isFilled[field] ? NO_FIELD : field;
      if (targets[member] === NO_FIELD) continue;
      isFilled[field] = true;
      found++;
    }
    const byName = found === needed.length || found === count;
    this.useful = 0;
    for (let member = 0; member < count; member++) {
      if (!byName) targets[member] = member < needed.length ? member : NO_FIELD;
      if (targets[member] !== NO_FIELD && needed[targets[member]]) this.useful = member + 1;
    }
    this.misfit = !byName && count !== needed.length;
    this.beginsInOrder = inOrder >= this.neededWidth && this.neededWidth < needed.length;
    this.pairedCount = count;
  }
}
