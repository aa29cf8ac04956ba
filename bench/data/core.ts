import { daysFrom, money, type Random, word } from './random.ts';
import type { Table } from './table.ts';

const REGIONS = ['north', 'south', 'east', 'west', 'centre', 'coast', 'highlands', 'islands'];
const STATUSES = ['shipped', 'shipped', 'shipped', 'pending', 'returned'];
const SEGMENTS = ['retail', 'trade', 'public', 'charity'];
const DAYS = daysFrom('2023-01-01', 730);

const customerCount = (size: number): number => Math.ceil(size / 1000);

export const sales: Table = {
  columns: {
    id: 'long',
    customer: 'int',
    product: 'int',
    region: 'text',
    day: 'date',
    quantity: 'int',
    price: 'double',
    status: 'text',
    note: 'text',
  },
  delimiter: '\t',
  count: (size: number): number => Math.ceil(size / 74),
  item: (random: Random, index: number, size: number): string =>
    `${index}\t${random.below(customerCount(size))}\t${random.below(1_000_000)}\t${random.pick(REGIONS)}\t` +
    `${random.pick(DAYS)}\t${random.between(1, 20)}\t${money(random.between(50, 99_999))}\t` +
    `${random.pick(STATUSES)}\t${random.orNull(0.05, random.words(random.between(3, 7)))}`,
};

export const customers: Table = {
  columns: { id: 'int', name: 'text', segment: 'text', joined: 'date' },
  delimiter: '\t',
  count: customerCount,
  item: (random: Random, index: number): string =>
    `${index}\t${word(random.below(5000))} ${word(index)}\t${random.pick(SEGMENTS)}\t${random.pick(DAYS)}`,
};

export const prose: Table = {
  columns: { line: 'text' },
  count: (size: number): number => Math.ceil(size / 70),
  item: (random: Random): string => random.words(random.between(6, 22), 200_000),
};
