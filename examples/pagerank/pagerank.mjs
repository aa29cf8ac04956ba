// Pig Latin has no loops, so this program repeats one script until the ranks stop changing.
import { fileURLToPath } from 'node:url';
import { Pig } from 'trotter-pig';

const TOLERANCE = 1e-6;

const pig = new Pig({ cwd: fileURLToPath(new URL('.', import.meta.url)), params: { damping: 0.85 } });
try {
  await pig.run(`
    links = LOAD 'links.tsv' AS (source: chararray, target: chararray);
    ends  = FOREACH links GENERATE FLATTEN(TOBAG(source, target)) AS page;
    pages = DISTINCT ends;
  `);
  const pages = await pig.collect('pages');
  let ranks = pages.map(({ page }) => ({ page, rank: 1 / pages.length }));
  do {
    await pig.supply('ranks', 'page: chararray, rank: double', ranks);
    await pig.runFile('step.pig');
    ranks = await pig.collect('updated');
  } while (ranks.some(({ rank, previous }) => Math.abs(rank - previous) > TOLERANCE));

  for (const { page, rank } of ranks.sort((a, b) => b.rank - a.rank)) console.log(`${page}\t${rank.toFixed(4)}`);
} finally {
  await pig.close();
}
