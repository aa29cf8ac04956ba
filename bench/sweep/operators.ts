import { scramble, word } from '../data/random.ts';
import { COLUMNS, textColumn } from './columns.ts';
import type { Column, Item } from './item.ts';

const SALES: Item['columns'] = {
  id: { type: 'long', make: (_, row) => String(scramble(row)) },
  user: { type: 'int', make: (random, _, rows) => String(random.below(rows / 10)) },
  shop: textColumn((random) => random.orNull(0.02, word(random.skewed(50)))),
  kind: textColumn((random) => word(random.below(6))),
  price: COLUMNS.double,
  note: COLUMNS.chararray,
};

const AGAIN = `again = LOAD '$input' AS (id: long, user: int, shop: chararray, kind: chararray, price: double);
cheap = FILTER again BY price < 50;`;
const CHEAP = '(SELECT id, user, shop, kind, price FROM rows WHERE price < 50) cheap';
const TOTALS = 'result = FOREACH groups GENERATE FLATTEN(group), COUNT_STAR(cube), SUM(cube.price);';

const grouped = (key: string, fields: string): string =>
  `groups = GROUP rows BY ${key}; result = FOREACH groups GENERATE group, ${fields};`;
const nested = (body: string): string => `groups = GROUP rows BY user; result = FOREACH groups { ${body} };`;
const joined = (how: string, using = ''): string => `${AGAIN} result = JOIN rows BY id ${how}, cheap BY id ${using};`;
const sqlJoin = (how: string): string => `FROM rows ${how} JOIN ${CHEAP} ON rows.id = cheap.id`;
const sqlTotals = (groups: string): string => `SELECT shop, kind, count(*), sum(price) FROM rows GROUP BY ${groups}`;

/** A script, and DuckDB's query where it has one. */
type Jobs = Readonly<Record<string, readonly [string, string?]>>;

const OPERATORS: Jobs = {
  filter: ["result = FILTER rows BY price > 50 AND kind != 'ba';", "FROM rows WHERE price > 50 AND kind != 'ba'"],
  matches: ["result = FILTER rows BY note MATCHES '.*b[aeo] .*';", "FROM rows WHERE note ~ '.*b[aeo] .*'"],
  foreach: [
    "result = FOREACH rows GENERATE id % 7, price * user, (CASE kind WHEN 'ba' THEN shop ELSE note END);",
    "SELECT id % 7, price * user, CASE kind WHEN 'ba' THEN shop ELSE note END FROM rows",
  ],
  assert: ['ASSERT rows BY price > 0; result = FOREACH rows GENERATE *;'],
  sample: ['result = SAMPLE rows 0.1;', 'FROM rows USING SAMPLE 10 PERCENT (bernoulli)'],
  split: ['SPLIT rows INTO low IF price < 30, high IF price > 60, others OTHERWISE; result = UNION low, high, others;'],
  union: [`${AGAIN} result = UNION rows, cheap;`],
  'union-onschema': [`${AGAIN} result = UNION ONSCHEMA rows, cheap;`, `FROM rows UNION ALL BY NAME FROM ${CHEAP}`],
  flatten: [
    'result = FOREACH rows GENERATE id, FLATTEN(TOKENIZE(note));',
    "SELECT id, unnest(string_split(note, ' ')) FROM rows",
  ],
  'flatten-tobag': [
    'result = FOREACH rows GENERATE id, FLATTEN(TOBAG(shop, kind));',
    'SELECT id, unnest([shop, kind]) FROM rows',
  ],
  scalar: [
    `whole = GROUP rows ALL; total = FOREACH whole GENERATE SUM(rows.price) AS price;
result = FOREACH rows GENERATE id, price / total.price;`,
    'SELECT id, price / (SELECT sum(price) FROM rows) FROM rows',
  ],
  distinct: ['result = DISTINCT rows;', 'SELECT DISTINCT * FROM rows'],
  order: ['result = ORDER rows BY shop, price DESC;', 'FROM rows ORDER BY shop, price DESC'],
  'order-limit': ['sorted = ORDER rows BY id; result = LIMIT sorted 100;', 'FROM rows ORDER BY id LIMIT 100'],
  limit: ['result = LIMIT rows 100000000;', 'FROM rows LIMIT 100000000'],
  rank: ['result = RANK rows;', 'SELECT row_number() OVER (), * FROM rows'],
  'rank-by': ['result = RANK rows BY price;', 'SELECT rank() OVER (ORDER BY price), * FROM rows'],
  'rank-dense': ['result = RANK rows BY id DENSE;', 'SELECT dense_rank() OVER (ORDER BY id), * FROM rows'],
  group: [grouped('user', 'AVG(rows.price)'), 'SELECT user, avg(price) FROM rows GROUP BY user'],
  'group-bags': [grouped('user', 'rows'), 'SELECT user, list(rows) FROM rows GROUP BY user'],
  cogroup: [`${AGAIN} result = COGROUP rows BY user, cheap BY user;`],
  cube: [`groups = CUBE rows BY CUBE(shop, kind); ${TOTALS}`, sqlTotals('CUBE (shop, kind)')],
  rollup: [`groups = CUBE rows BY ROLLUP(shop, kind); ${TOTALS}`, sqlTotals('ROLLUP (shop, kind)')],
  'cube-numbers': [
    `groups = CUBE rows BY CUBE(user, kind); ${TOTALS}`,
    'SELECT user, kind, count(*), sum(price) FROM rows GROUP BY CUBE (user, kind)',
  ],
  join: [joined(''), sqlJoin('')],
  'join-left': [joined('LEFT'), sqlJoin('LEFT')],
  'join-right': [joined('RIGHT'), sqlJoin('RIGHT')],
  'join-full': [joined('FULL'), sqlJoin('FULL')],
  'join-replicated': [joined('', "USING 'replicated'"), sqlJoin('')],
  'join-skewed': [joined('', "USING 'skewed'"), sqlJoin('')],
  cross: [`${AGAIN} few = LIMIT cheap 2; result = CROSS rows, few;`, `FROM rows, (FROM ${CHEAP} LIMIT 2)`],
  stream: ['result = STREAM rows THROUGH `cat`;'],
  'nested-filter': [
    nested('dear = FILTER rows BY price > 50; GENERATE group, COUNT(dear);'),
    'SELECT user, count(*) FILTER (price > 50) FROM rows GROUP BY user',
  ],
  'nested-distinct': [
    nested('shops = DISTINCT rows.shop; GENERATE group, COUNT(shops);'),
    'SELECT user, count(DISTINCT shop) FROM rows GROUP BY user',
  ],
  'nested-order': [
    nested('sorted = ORDER rows BY price; GENERATE group, sorted.id;'),
    'SELECT user, list(id ORDER BY price) FROM rows GROUP BY user',
  ],
  'nested-limit': [
    nested('sorted = ORDER rows BY id; first = LIMIT sorted 3; GENERATE FLATTEN(first);'),
    'FROM rows QUALIFY row_number() OVER (PARTITION BY user ORDER BY id) <= 3',
  ],
  'nested-foreach': [
    nested('doubled = FOREACH rows GENERATE price * 2; GENERATE group, doubled;'),
    'SELECT user, list(price * 2) FROM rows GROUP BY user',
  ],
  'nested-cross': [
    nested('ids = FOREACH rows GENERATE id; pairs = CROSS rows, ids; GENERATE group, COUNT_STAR(pairs);'),
  ],
};

const WITHOUT_SCHEMA: Jobs = {
  foreach: ['result = FOREACH rows GENERATE $0, $4 * 2, $2 ..;'],
  group: [grouped('$1', 'SUM(rows.$4)')],
  'group-bags': [grouped('$1', 'rows')],
  distinct: ['result = DISTINCT rows;'],
  order: ['result = ORDER rows BY $2, $0;'],
  rank: ['result = RANK rows BY $4;'],
  join: ["again = LOAD '$input'; result = JOIN rows BY $0, again BY $0;"],
};

const NESTED_BAG: Column = {
  type: `{(n: int, items: ${COLUMNS.bag.type})}`,
  make: (random) => `{${[1, 2].map((n) => `(${n},${COLUMNS.bag.make(random)})`)}}`,
};

const UNTYPED_MAP: Column = { ...COLUMNS.map, type: 'map[]' };

/** A type as a value that is exchanged, and as a key. Pig takes no bag or map for a key. */
function typeItems([name, column]: [string, Column]): Item[] {
  const isScalar = /^\w+$/.test(column.type);
  const jobs: Jobs = {
    value: ['result = ORDER rows BY id;', 'FROM rows ORDER BY id'],
    distinct: ['items = FOREACH rows GENERATE item; result = DISTINCT items;', 'SELECT DISTINCT item FROM rows'],
    ...((isScalar || name === 'tuple') && {
      'group-key': [grouped('item', 'COUNT_STAR(rows)'), 'SELECT item, count(*) FROM rows GROUP BY item'],
      'order-key': ['result = ORDER rows BY item;', 'FROM rows ORDER BY item'],
    }),
    ...(!isScalar && { flatten: ['result = FOREACH rows GENERATE id, FLATTEN(item);'] }),
  };
  // DuckDB would read a nested value as plain text.
  return itemsOf(`type/${name}`, jobs, {
    columns: { id: SALES.id, item: column },
    ...(!isScalar && { sql: undefined }),
  });
}

function itemsOf(prefix: string, jobs: Jobs, shared: Omit<Item, 'name'>): Item[] {
  return Object.entries(jobs).map(([name, [script, sql]]) => ({ name: `${prefix}/${name}`, script, sql, ...shared }));
}

export const OPERATOR_ITEMS: readonly Item[] = [
  ...itemsOf('operator', OPERATORS, { columns: SALES }),
  ...itemsOf('type/no-schema', WITHOUT_SCHEMA, { columns: SALES, load: '' }),
  ...Object.entries({ ...COLUMNS, 'untyped-map': UNTYPED_MAP, 'nested-bag': NESTED_BAG }).flatMap(typeItems),
];
