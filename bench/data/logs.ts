import { padded, type Random, scramble, word } from './random.ts';
import type { Table } from './table.ts';

const WEEK = 7 * 86_400;
const METHODS = ['GET', 'GET', 'GET', 'GET', 'GET', 'GET', 'POST', 'HEAD'];
const STATUSES = ['200', '200', '200', '200', '200', '200', '200', '301', '304', '404', '500'];
const AGENTS = [
  'Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 Chrome/122.0 Safari/537.36',
  'Mozilla/5.0 (iPhone; CPU iPhone OS 17_3 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148',
  'Mozilla/5.0 (X11; Linux x86_64; rv:123.0) Gecko/20100101 Firefox/123.0',
  'Mozilla/5.0 (compatible; Examplebot/2.1; +https://crawler.example/about)',
  'curl/8.5.0',
];

const requestCount = (size: number): number => Math.ceil(size / 178);
const eventCount = (size: number): number => Math.ceil(size / 52);
const page = (random: Random): string => `/${word(random.skewed(40))}/${word(random.skewed(5000))}.html`;
const dayOfMonth = (second: number): string => padded(1 + Math.floor(second / 86_400), 2);

function clock(second: number): string {
  const minute = Math.floor(second / 60);
  return `${padded(Math.floor(minute / 60) % 24, 2)}:${padded(minute % 60, 2)}:${padded(second % 60, 2)}`;
}

/** A week of requests in Apache's combined log format. */
export const access_log: Table = {
  columns: { line: 'text' },
  count: requestCount,
  item: (random: Random, index: number, size: number): string => {
    const second = Math.floor((index / requestCount(size)) * WEEK);
    const host = scramble(random.skewed(1_000_000));
    const site = `https://${word(random.skewed(20_000))}.example`;
    return (
      `10.${host & 255}.${(host >> 8) & 255}.${host >>> 24} - - [${dayOfMonth(second)}/Mar/2024:${clock(second)} +0000] ` +
      `"${random.pick(METHODS)} ${page(random)} HTTP/1.1" ${random.pick(STATUSES)} ${random.skewed(500_000)} ` +
      `"${random.fraction() < 0.3 ? '-' : site + page(random)}" "${random.pick(AGENTS)}"`
    );
  },
};

/** A week of clicks, roughly in time order. A visitor's clicks come in bursts. */
export const clicks: Table = {
  columns: { visitor: 'text', moment: 'time', page: 'text', country: 'text', millis: 'int' },
  delimiter: '\t',
  count: eventCount,
  item: (random: Random, index: number, size: number): string => {
    const second = Math.floor((index / eventCount(size)) * WEEK) + random.below(600);
    const burst = (index + random.below(Math.ceil(eventCount(size) / 200))) >> 3;
    const visitor = scramble(burst) % Math.ceil(eventCount(size) / 40);
    const country = word(100 + (scramble(visitor) % 60));
    return (
      `${word(scramble(visitor))}\t2024-03-${dayOfMonth(second)}T${clock(second)}\t${page(random)}\t` +
      `${country}\t${random.between(20, 9000)}`
    );
  },
};
