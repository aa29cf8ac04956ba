// `npm run fuzz -- [--count N] [--seed S] [--quick] [--shrink]` runs generated scripts. See docs/testing.md.
import { parseArgs } from 'node:util';
import { generate, toCase } from './generate.ts';
import { Reference } from './reference.ts';
import { shrink } from './shrink.ts';
import { print, type Text } from './text.ts';
import { againstItself, againstPig, type Verdict } from './verdict.ts';

const { values: options } = parseArgs({
  options: {
    count: { type: 'string', default: '200' },
    seed: { type: 'string', default: '1' },
    quick: { type: 'boolean', default: false },
    shrink: { type: 'boolean', default: false },
  },
});
const [first, count] = [Number(options.seed), Number(options.count)];
if (!Number.isSafeInteger(first) || !Number.isSafeInteger(count))
  throw new Error('--seed and --count take whole numbers');

const reference = options.quick ? undefined : new Reference();
const judge = (sample: Text): Promise<Verdict> =>
  reference ? againstPig(toCase(sample), reference) : againstItself(toCase(sample));

const counts = new Map<string, number>();
try {
  for (let seed = first; seed < first + count; seed++) {
    const sample = generate(seed);
    const { heading, fault } = await judge(sample);
    counts.set(heading, (counts.get(heading) ?? 0) + 1);
    if (fault === undefined) continue;
    process.exitCode = 1;
    console.log(`seed ${seed}: ${fault.kind}`);
    if (!options.shrink) continue;
    const small = await shrink(sample, async (candidate) => (await judge(candidate)).heading === heading);
    console.log(`${print(small)}${(await judge(small)).fault?.detail}\n`);
  }
} finally {
  await reference?.close();
}
for (const [heading, times] of [...counts].sort((a, b) => b[1] - a[1])) console.log(`${times}\t${heading}`);
