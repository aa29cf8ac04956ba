// Tables in the shape of the PigMix benchmark's: wide page views with skewed users, maps and bags of maps.
import { money, padded, type Random, scramble, word } from './random.ts';
import type { Table } from './table.ts';

const VIEW_BYTES = 465;
const KEYS = [...'abcdefghij'];
const WIDE_NUMBERS = Array.from({ length: 500 }, (_, index) => `c${index}`);

const viewCount = (size: number): number => Math.ceil(size / VIEW_BYTES);
const userCount = (size: number): number => Math.ceil(viewCount(size) / 6);
const userName = (index: number): string => word(scramble(index));
const sortedName = (index: number): string => `user${padded(index, 9)}`;
const someUser = (random: Random, size: number): string => random.orNull(0.1, userName(random.skewed(userCount(size))));

function map(random: Random): string {
  let entries = `a#${word(random.below(1e7))}`;
  for (const key of KEYS.slice(1, random.between(1, KEYS.length))) entries += `,${key}#${word(random.below(1e7))}`;
  return `[${entries}]`;
}

function bagOfMaps(random: Random): string {
  return `{${Array.from({ length: random.between(1, 10) }, () => `(${map(random)})`).join(',')}}`;
}

function visit(random: Random, user: string): string {
  return `${user}\t${random.between(1, 2)}\t${random.below(20)}\t${random.orNull(0.2, random.words(2, 50_000))}`;
}

function view(random: Random, user: string): string {
  const origin = `${scramble(random.skewed(1_000_000))}\t${random.below(86_400)}`;
  return `${visit(random, user)}\t${origin}\t${money(random.below(100_000))}\t${map(random)}\t${bagOfMaps(random)}`;
}

function people(count: Table['count'], name: (index: number) => string): Table {
  return {
    columns: { name: 'text', phone: 'text', address: 'text', city: 'text', state: 'text', zip: 'int' },
    delimiter: '\t',
    count,
    item: (random: Random, index: number): string =>
      `${name(index)}\t${random.orNull(0.2, `555-${padded(random.below(1e7), 7)}`)}\t${random.words(4)}\t` +
      `${word(random.skewed(20_000))}\t${word(random.below(50))}\t${random.between(10_000, 99_999)}`,
  };
}

export const page_views: Table = {
  columns: {
    visitor: 'text',
    action: 'int',
    seconds: 'int',
    term: 'text',
    address: 'long',
    moment: 'long',
    revenue: 'double',
    info: 'map',
    links: 'maps',
  },
  delimiter: '\t',
  count: viewCount,
  item: (random: Random, _index: number, size: number): string => view(random, someUser(random, size)),
};

export const sorted_views: Table = {
  ...page_views,
  item: (random: Random, index: number): string => view(random, sortedName(Math.floor(index / 6))),
};

/** Every other visitor is registered. */
export const users = people(
  (size) => Math.ceil(userCount(size) / 2),
  (index) => userName(index * 2),
);
export const sorted_users = people(users.count, (index) => sortedName(index * 2));
export const power_users = people(
  () => 500,
  (index) => userName(index * 7),
);

export const wide_rows: Table = {
  columns: { visitor: 'text', ...Object.fromEntries(WIDE_NUMBERS.map((name) => [name, 'int' as const])) },
  delimiter: '\t',
  count: (size: number): number => Math.ceil(size / 25_000),
  item: (random: Random, _index: number, size: number): string =>
    [userName(random.below(userCount(size) * 2)), ...WIDE_NUMBERS.map(() => random.below(10_000))].join('\t'),
};

/** Three visits side by side, for a key of twelve fields. */
export const journeys: Table = {
  columns: {
    ...Object.fromEntries(
      [1, 2, 3].flatMap((n) => [
        [`visitor${n}`, 'text'],
        [`action${n}`, 'int'],
        [`seconds${n}`, 'int'],
        [`term${n}`, 'text'],
      ]),
    ),
    revenue: 'double',
    info: 'map',
    links: 'maps',
  },
  delimiter: '\t',
  count: viewCount,
  item: (random: Random, _index: number, size: number): string => {
    const visits = [1, 2, 3].map(() => visit(random, someUser(random, size)));
    return `${visits.join('\t')}\t${money(random.below(100_000))}\t${map(random)}\t${bagOfMaps(random)}`;
  },
};
