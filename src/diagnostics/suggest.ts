/** Longer names are not typed by hand, and comparing them would take quadratic time. */
const LONGEST_NAME = 200;

/** The candidate that `name` is most likely a slip for. One that differs only in case wins. */
export function closest(name: string, candidates: Iterable<string>): string | undefined {
  if (name.length > LONGEST_NAME) return undefined;
  const wanted = name.toLowerCase();
  let best: string | undefined;
  let bound = Math.floor(Math.max(name.length, 2) / 3) + 1;
  for (const candidate of candidates) {
    if (candidate === name || Math.abs(candidate.length - name.length) >= bound) continue;
    const distance = editDistance(wanted, candidate.toLowerCase());
    if (distance < bound) {
      best = candidate;
      bound = distance;
    }
  }
  return best;
}

/** Counts insertions, deletions, replacements and swaps of neighbours. */
function editDistance(from: string, to: string): number {
  let older: number[] = [];
  let previous = Array.from({ length: to.length + 1 }, (_, index) => index);
  for (let i = 1; i <= from.length; i++) {
    const row = [i];
    for (let j = 1; j <= to.length; j++) {
      const swapped = from[i - 1] === to[j - 2] && from[i - 2] === to[j - 1];
      row.push(
        Math.min(
          (previous[j] ?? Infinity) + 1,
          (row[j - 1] ?? Infinity) + 1,
          (previous[j - 1] ?? Infinity) + (from[i - 1] === to[j - 1] ? 0 : 1),
          swapped ? (older[j - 2] ?? Infinity) + 1 : Infinity,
        ),
      );
    }
    older = previous;
    previous = row;
  }
  return previous[to.length] ?? 0;
}
