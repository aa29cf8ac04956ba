import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { DateTime } from '../../src/values/datetime.ts';
import { defaultZone, setDefaultZone } from '../../src/values/zone.ts';

test('ISO text keeps its offset', () => {
  const readings = {
    '2021': '2021-01-01T00:00:00.000Z',
    '2021-3-4': '2021-03-04T00:00:00.000Z',
    '2021-03-04 05:06:07.123456': '2021-03-04T05:06:07.123Z',
    '2021-045T10:30.5-0330': '2021-02-14T10:30:30.000-03:30',
    '2021-W05-3T10Z': '2021-02-03T10:00:00.000Z',
  };
  for (const [text, printed] of Object.entries(readings)) assert.equal(String(DateTime.parse(text, 0)), printed);
});

test('malformed text and days that do not exist are null', () => {
  for (const text of ['', 'soon', '2021-02-29', '2021-03-04T24:01:00Z', '03/04/2021', '2021-W53']) {
    assert.equal(DateTime.parse(text, 0), null, text);
  }
});

test('the calendar agrees with Date', () => {
  fc.assert(
    fc.property(fc.integer({ min: -62e12, max: 25e13 }), (millis) => {
      const text = new Date(millis).toISOString();
      return String(new DateTime(millis, 0)) === text && DateTime.parse(text, 0)?.millis === millis;
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('a skipped hour is null, and a repeated one is the earlier', () => {
  assert.equal(DateTime.parse('2021-03-14T02:30', 'America/New_York'), null);
  assert.equal(String(DateTime.parse('2021-11-07T01:30', 'America/New_York')), '2021-11-07T01:30:00.000-04:00');
});

test('the default zone is the one that is set, or else TZ', () => {
  setDefaultZone('+05:30');
  assert.equal(String(new DateTime(0)), '1970-01-01T05:30:00.000+05:30');
  process.env.TZ = 'Europe/Paris';
  setDefaultZone(undefined);
  assert.equal(defaultZone(), 'Europe/Paris');
  assert.throws(() => setDefaultZone('Mars/Olympus'), /not a time zone/);
});
