// Writes three days of two web servers' logs to logs/, in Apache's combined format.
import { mkdirSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { seeded } from '../random.mjs';

const { below, pick } = seeded(2024);
const PAGES = ['/', '/pricing', '/docs', '/docs?page=2', '/blog', '/signup', '/logo.png', '/site.css'];
const AGENTS = ['Mozilla/5.0 (X11; Linux x86_64)', 'Mozilla/5.0 (iPhone)', 'Mozilla/5.0 (Macintosh)', 'Googlebot/2.1'];
const START = Date.UTC(2024, 1, 28);
const SECONDS = 3 * 24 * 3600;

// web2 keeps its clock two hours ahead of UTC.
const servers = [
  { name: 'web1', hours: 0, lines: [] },
  { name: 'web2', hours: 2, lines: [] },
];

function stamp(second, hours) {
  const [, day, month, year, time] = new Date(START + (second + hours * 3600) * 1000).toUTCString().split(' ');
  return `${day}/${month}/${year}:${time} +0${hours}00`;
}

for (let visit = 0; visit < 600; visit++) {
  const address = `192.0.2.${1 + below(60)}`;
  const agent = pick(AGENTS);
  let second = below(SECONDS);
  for (let left = 1 + below(10); left > 0 && second < SECONDS; left--) {
    const { hours, lines } = pick(servers);
    const answer = pick([`200 ${below(9000)}`, `200 ${below(9000)}`, `200 ${below(9000)}`, '304 -', '404 196']);
    lines.push(`${address} - - [${stamp(second, hours)}] "GET ${pick(PAGES)} HTTP/1.1" ${answer} "-" "${agent}"`);
    second += 1 + below(900);
  }
}
servers[0].lines.push('192.0.2.7 - - [01/Mar/2024:23:5'); // cut short by a crash

mkdirSync('logs', { recursive: true });
for (const { name, lines } of servers) writeFileSync(`logs/${name}.log.gz`, gzipSync(`${lines.join('\n')}\n`));
