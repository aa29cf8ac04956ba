import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { PigError } from '../../src/diagnostics/diagnostic.ts';
import { describeSchema, sameType } from '../../src/values/schema.ts';
import { parseSchema } from '../../src/values/schema-parser.ts';
import { typeOf } from './support.ts';

test('a schema string is described as in Pig', () => {
  assert.equal(
    describeSchema(parseSchema('a, b::c:INT, long, d:bag{T:tuple(x)}, e:{}, f:[(x:int)], g:map[], h:(), map')),
    '{a: bytearray,b::c: int,long,d: {T: (x: bytearray)},e: {()},f: map[(x: int)],g: map[],h: (),map: bytearray}',
  );
});

test('a malformed schema is refused', () => {
  for (const text of ['', 'a:', 'a:string', 'a:(b', 'a b', 'a, a', '('.repeat(100_000)]) {
    assert.throws(
      () => parseSchema(text),
      (error: PigError) => error.diagnostic.code === 'bad-schema',
    );
  }
});

test('names do not tell types apart', () => {
  assert.ok(sameType(typeOf('{r:(a:int)}'), typeOf('{(b:int)}')));
  assert.ok(!sameType(typeOf('(a)'), typeOf('()')));
});
