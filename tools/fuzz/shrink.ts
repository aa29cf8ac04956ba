import { print, simplifications, type Text } from './text.ts';

/** Simplifies a sample for as long as it keeps its fault. */
export async function shrink(sample: Text, keepsFault: (candidate: Text) => Promise<boolean>): Promise<Text> {
  const tried = new Set([print(sample)]);
  let best = sample;
  // After a success the sweep carries on from the same place, since what failed before it mostly fails again.
  for (let start = 0, hasShrunk = false; ; ) {
    const candidate = [...simplifications(best)].at(start);
    if (candidate === undefined) {
      if (!hasShrunk) return best;
      [start, hasShrunk] = [0, false];
      continue;
    }
    const printed = print(candidate);
    const isNew = !tried.has(printed);
    tried.add(printed);
    if (isNew && (await keepsFault(candidate))) [best, hasShrunk] = [candidate, true];
    else start++;
  }
}
