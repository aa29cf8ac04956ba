// Writes two days of phone calls, and the price of a minute to each country, to data/.
import { mkdirSync, writeFileSync } from 'node:fs';
import { seeded } from '../random.mjs';

const { below, pick } = seeded(2013);

function call() {
  const dialled = `${pick(['+', '00'])}${pick([33, 44, 49])}${pick([' ', '-', ''])}${1000000 + below(9000000)}`;
  return `acct${10 + below(25)}|${below(20) > 0 ? dialled : 'withheld'}|${below(900)}\n`;
}

mkdirSync('data/calls', { recursive: true });
writeFileSync('data/rates.tsv', '33\t7\n44\t5\n49\t9\n');
for (const day of ['2013-06-01', '2013-06-02']) {
  writeFileSync(`data/calls/${day}.txt`, Array.from({ length: 400 }, call).join(''));
}
