import { PigError } from '../../diagnostics/diagnostic.ts';

/** The end of a range such as `20-`, and more than any line has. */
export const OPEN_END = 1 << 29;

/** Characters from `start` up to `end`, counted from 0. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

/** Reads ranges as `cut` takes them: `-5, 10-12, 14, 20-`. */
export function parseRanges(text: string): Range[] {
  const ranges = text.split(',');
  while (ranges.length > 1 && ranges.at(-1) === '') ranges.pop();
  return ranges.map((range) => {
    const [first, last = first, ...more] = range.split('-').map((side) => side.trim());
    const [start, end] = [Number(first || 1) - 1, Math.min(Number(last || OPEN_END), OPEN_END)];
    const isWellFormed = range.trim() !== '' && more.length === 0 && /^\d*$/.test(first + last);
    if (isWellFormed && start >= 0 && start < end) return { start, end };
    throw new PigError('bad-option', `'${range.trim()}' is not a range of columns`, {
      hint: "columns count from 1, as in '-5, 10-12, 14, 20-'",
    });
  });
}
