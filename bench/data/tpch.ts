// Tables with the columns and proportions of TPC-H's. This is not the official generator.
import { daysFrom, money, padded, type Random, scramble, word } from './random.ts';
import type { Table } from './table.ts';

const DAYS = daysFrom('1992-01-01', 2560);
const TODAY = DAYS.indexOf('1995-06-17');
const REGIONS = ['AFRICA', 'AMERICA', 'ASIA', 'EUROPE', 'MIDDLE EAST'];
const SEGMENTS = ['AUTOMOBILE', 'BUILDING', 'FURNITURE', 'HOUSEHOLD', 'MACHINERY'];
const PRIORITIES = ['1-URGENT', '2-HIGH', '3-MEDIUM', '4-NOT SPECIFIED', '5-LOW'];
const INSTRUCTIONS = ['DELIVER IN PERSON', 'COLLECT COD', 'NONE', 'TAKE BACK RETURN'];
const MODES = ['REG AIR', 'AIR', 'RAIL', 'SHIP', 'TRUCK', 'MAIL', 'FOB'];
const NATIONS = 25;

const orderCount = (size: number): number => Math.ceil(size / 550);
const customerCount = (size: number): number => Math.ceil(orderCount(size) / 10);
const supplierCount = (size: number): number => Math.ceil(orderCount(size) / 150);
const orderKey = (index: number): number => (index >> 3) * 32 + (index & 7) + 1;
const orderDay = (index: number): number => scramble(index) % 2400;

function contact(random: Random): string {
  const phone = `${random.between(10, 34)}-${random.between(100, 999)}-${random.between(1000, 9999)}`;
  return `${random.words(6)}|${random.below(NATIONS)}|${phone}|${money(random.below(1_000_000))}`;
}

function line(random: Random, order: number, position: number, size: number): string {
  const quantity = random.between(1, 50);
  const shipped = orderDay(order) + random.between(1, 121);
  const received = shipped + random.between(1, 30);
  const flag = received > TODAY ? 'N' : random.pick(['R', 'A']);
  return (
    `${orderKey(order)}|${random.between(1, supplierCount(size) * 20)}|${random.between(1, supplierCount(size))}|` +
    `${position}|${quantity}|${money(quantity * random.between(90_000, 200_000))}|${money(random.between(0, 10))}|` +
    `${money(random.between(0, 8))}|${flag}|${shipped > TODAY ? 'O' : 'F'}|${DAYS[shipped]}|` +
    `${DAYS[orderDay(order) + random.between(30, 90)]}|${DAYS[received]}|${random.pick(INSTRUCTIONS)}|` +
    `${random.pick(MODES)}|${random.words(random.between(3, 10))}`
  );
}

export const lineitem: Table = {
  columns: {
    l_orderkey: 'long',
    l_partkey: 'int',
    l_suppkey: 'int',
    l_linenumber: 'int',
    l_quantity: 'double',
    l_extendedprice: 'double',
    l_discount: 'double',
    l_tax: 'double',
    l_returnflag: 'text',
    l_linestatus: 'text',
    l_shipdate: 'date',
    l_commitdate: 'date',
    l_receiptdate: 'date',
    l_shipinstruct: 'text',
    l_shipmode: 'text',
    l_comment: 'text',
  },
  delimiter: '|',
  count: orderCount,
  item: (random: Random, order: number, size: number): string =>
    Array.from({ length: random.between(1, 7) }, (_, index) => line(random, order, index + 1, size)).join('\n'),
};

export const orders: Table = {
  columns: {
    o_orderkey: 'long',
    o_custkey: 'int',
    o_orderstatus: 'text',
    o_totalprice: 'double',
    o_orderdate: 'date',
    o_orderpriority: 'text',
    o_clerk: 'text',
    o_shippriority: 'int',
    o_comment: 'text',
  },
  delimiter: '|',
  count: orderCount,
  item: (random: Random, index: number, size: number): string => {
    // A third of the customers never order.
    const buyer = random.below(customerCount(size) / 3) * 3 + random.between(1, 2);
    const remark = random.fraction() < 0.02 ? `special ${random.words(2)} requests` : random.words(6);
    return (
      `${orderKey(index)}|${buyer}|${orderDay(index) > TODAY ? 'O' : 'F'}|${money(random.between(1e5, 5e7))}|` +
      `${DAYS[orderDay(index)]}|${random.pick(PRIORITIES)}|Clerk#${padded(random.below(1000), 9)}|0|` +
      `${random.words(random.between(1, 6))} ${remark} ${random.words(2)}`
    );
  },
};

export const customer: Table = {
  columns: {
    c_custkey: 'int',
    c_name: 'text',
    c_address: 'text',
    c_nationkey: 'int',
    c_phone: 'text',
    c_acctbal: 'double',
    c_mktsegment: 'text',
    c_comment: 'text',
  },
  delimiter: '|',
  count: customerCount,
  item: (random: Random, index: number): string =>
    `${index + 1}|Customer#${padded(index + 1, 9)}|${contact(random)}|${random.pick(SEGMENTS)}|${random.words(18)}`,
};

export const supplier: Table = {
  columns: {
    s_suppkey: 'int',
    s_name: 'text',
    s_address: 'text',
    s_nationkey: 'int',
    s_phone: 'text',
    s_acctbal: 'double',
    s_comment: 'text',
  },
  delimiter: '|',
  count: supplierCount,
  item: (random: Random, index: number): string =>
    `${index + 1}|Supplier#${padded(index + 1, 9)}|${contact(random)}|${random.words(16)}`,
};

export const nation: Table = {
  columns: { n_nationkey: 'int', n_name: 'text', n_regionkey: 'int', n_comment: 'text' },
  delimiter: '|',
  count: (): number => NATIONS,
  item: (random: Random, index: number): string =>
    `${index}|${word(100_000 + index).toUpperCase()}|${index % REGIONS.length}|${random.words(16)}`,
};

export const region: Table = {
  columns: { r_regionkey: 'int', r_name: 'text', r_comment: 'text' },
  delimiter: '|',
  count: (): number => REGIONS.length,
  item: (random: Random, index: number): string => `${index}|${REGIONS[index]}|${random.words(16)}`,
};
