import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { PigError } from '../../src/diagnostics/diagnostic.ts';
import { DateParser, DatePrinter } from '../../src/functions/datetime/index.ts';
import { isoAt } from '../../src/functions/datetime/iso-text.ts';
import { addPeriod, monthsBetween, parsePeriod } from '../../src/functions/datetime/period.ts';
import { u8 } from '../../src/runtime/heap.ts';
import { resetScratch, scratch, sliceOfText } from '../../src/runtime/scratch.ts';
import { dateOfEpochDay, epochDay } from '../../src/values/calendar.ts';
import { DateTime } from '../../src/values/datetime.ts';

const SEEDED = { seed: 1, numRuns: 500 };
const instants = fc.integer({ min: -3e13, max: 2e14 });
const hasCode =
  (code: string) =>
  (error: unknown): boolean =>
    error instanceof PigError && error.diagnostic.code === code;

test('every day of a 400-year cycle agrees with Date, on both sides of year 0', () => {
  for (let day = epochDay(-200, 1, 1); day <= epochDay(200, 1, 1); day++) {
    const { year, month, day: dayOfMonth } = dateOfEpochDay(day);
    assert.equal(new Date(0).setUTCFullYear(year, month - 1, dayOfMonth), day * 86_400_000);
    assert.equal(epochDay(year, month, dayOfMonth), day);
  }
});

test('a pattern reads back what it prints', () => {
  const patterns = [
    'dd/MMM/yyyy:HH:mm:ss.SSS Z',
    'yyyyMMddHHmmssSSSZZ',
    "EEEE, d MMMM y 'à' h:m:s.SSSSSS a ZZZ Z",
    'xxxx-ww-e kk:mm:ss,SSS Z',
    'G YYYY DDD KK a mm ss SSS Z',
  ];
  for (const pattern of patterns) {
    const [parser, printer] = [new DateParser(pattern), new DatePrinter(pattern)];
    const zones = pattern.includes('ZZZ') ? [0] : [0, 19_800_000, -28_800_000];
    fc.assert(
      fc.property(instants, fc.constantFrom(...zones), (millis, zone) => {
        assert.equal(parser.parseText(printer.printText(new DateTime(millis, zone)), 0)?.millis, millis, pattern);
      }),
      SEEDED,
    );
  }
});

test('bytes past the end of a slice are never read as part of it', () => {
  const bytes = new TextEncoder().encode('2021-07-14T10:30:00+02:30');
  const parser = new DateParser("yyyy-MM-dd'T'HH:mm:ssZ");
  for (let end = 0; end <= bytes.length; end++) {
    const cut = bytes.slice(0, end);
    assert.deepEqual(DateTime.parseBytes(bytes, 0, end, 0), DateTime.parseBytes(cut, 0, end, 0));
    assert.deepEqual(parser.parse(bytes, 0, end, 0), parser.parse(cut, 0, end, 0));
  }
});

test('the short cut for usual text changes no result', () => {
  const parts = ['yyyy', 'YYYY', 'MM', 'MMM', 'dd', 'ddd', 'HH', 'kk', 'mm', 'ss', 'SSS'];
  const separator = fc.constantFrom('', '-', ' ', "'e'", '0', 'é');
  const mixed = fc
    .tuple(
      fc.shuffledSubarray(parts, { minLength: 3, maxLength: 6 }),
      fc.array(separator, { minLength: 6, maxLength: 6 }),
      fc.constantFrom('', 'Z'),
    )
    .map(([fields, separators, offset]) => fields.map((field, index) => field + separators[index]).join('') + offset);
  const usual = fc.constantFrom(
    'yyyy-MM-dd',
    'yyyyMMdd',
    'ddMMMyyyy',
    'dd/MMM/yyyy:HH:mm:ss Z',
    'yyyy-MM-dd HH:mm:ss',
    "yyyy-MM-dd'T'HH:mm:ss.SSSZZ",
  );
  const edit = fc.tuple(fc.nat(40), fc.constantFrom(...'0123469/:-+ TZeé', ''), fc.nat(1));
  fc.assert(
    fc.property(fc.oneof(mixed, usual), instants, edit, (pattern, millis, [at, inserted, removed]) => {
      const printed = new DatePrinter(pattern).printText(new DateTime(millis, -12_600_000));
      const text = printed.slice(0, at) + (at < printed.length ? inserted : '') + printed.slice(at + removed);
      const parser = new DateParser(pattern);
      resetScratch();
      const start = sliceOfText(text);
      assert.deepEqual(parser.parse(u8, start, scratch.end, 3_600_000), parser.parseText(text, 3_600_000));
      assert.deepEqual(isoAt(start, scratch.end), DateTime.parse(text));
    }),
    { seed: 1, numRuns: 4000 },
  );
});

test('a refusal says why', () => {
  const parser = new DateParser('yyyy-MM-dd HH:mm');
  const problems = {
    '2021-03-14': 'mismatch',
    '2021-03-14 10:00 x': 'mismatch',
    '2021-13-14 10:00': 'no-such-time',
    '2021-02-29 10:00': 'no-such-time',
    '2021-03-14 02:30': 'skipped-time',
  };
  for (const [text, problem] of Object.entries(problems)) {
    assert.equal(parser.parseText(text, 'America/New_York'), null);
    assert.equal(parser.problem, problem, text);
  }
});

test('a zone id may have more text after it', () => {
  const date = new DateParser('ZZZ/yyyy-MM-dd').parseText('America/New_York/2021-07-04', 0);
  assert.equal(String(date), '2021-07-04T00:00:00.000-04:00');
});

test('bad patterns and durations have a code', () => {
  for (const pattern of ['', 'yyyy-MM-ddTHH', 'zzzz'])
    assert.throws(() => new DateParser(pattern), hasCode('bad-date-pattern'));
  for (const text of ['', '1D', 'P1H', 'P1.5D', 'P9999999999D'])
    assert.throws(() => parsePeriod(text), hasCode('bad-duration'));
});

test("Java's patterns are lenient, and have letters of their own", () => {
  const read = (pattern: string, text: string): string => String(new DateParser(pattern, 'java').parseText(text, 0));
  assert.equal(read('yyyy-MM-dd', '2021-02-31 and more'), '2021-03-03T00:00:00.000Z');
  assert.equal(read('HH:mm:ss.S z', '10:00:00.5 PDT'), '1970-01-01T17:00:00.005Z');
  assert.equal(
    new DatePrinter('YYYY u S XXX ZZZ', 'java').printText(new DateTime(5, 3_600_000)),
    '1970 4 5 +01:00 +0100',
  );
});

test('as many months lie between two dates as were added', () => {
  fc.assert(
    fc.property(instants, fc.nat(5000), (millis, months) => {
      const start = new DateTime(millis, 0);
      assert.equal(monthsBetween(addPeriod(start, parsePeriod(`P${months}M`), 1), start), months);
    }),
    SEEDED,
  );
});
