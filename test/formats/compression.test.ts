import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { deflateSync, gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { regroupParts } from '../../src/driver/job/part-files.ts';
import { openLines } from '../../src/formats/byte-source.ts';
import type { Codec } from '../../src/formats/compression/codec.ts';
import { CODECS, decodeFile } from '../../src/formats/compression/index.ts';
import { snappy } from '../../src/formats/compression/snappy.ts';
import { zstd } from '../../src/formats/compression/streamed.ts';
import { deflate, gzip } from '../../src/formats/compression/zlib.ts';
import { localFileSystem } from '../../src/fs/local.ts';
import { allocate, heapBuffer, MB } from '../../src/runtime/heap.ts';
import { OPEN_TUPLE } from '../../src/values/types.ts';
import { rowsOf, run, SETTINGS, seeded } from '../engine/support.ts';
import { pigError, scratch } from '../fs/scratch.ts';

const random = seeded(5);
const LINES = Array.from({ length: 30_000 }, (_, index) => `${index}\t${random(1e9)}`);
const TEXT = Buffer.from(`${LINES.join('\n')}\n`);

const joined = (chunks: Iterable<Uint8Array>): Buffer => Buffer.concat(Array.from(chunks, (one) => Buffer.from(one)));

function encoded(codec: Codec, bytes: Uint8Array): Buffer {
  const chunks: Buffer[] = [];
  const encoder = codec.encoder((chunk) => chunks.push(Buffer.from(chunk)));
  if (bytes.length > 0) encoder.write(bytes);
  encoder.finish();
  return Buffer.concat(chunks);
}

function* cut(bytes: Uint8Array, size: number): Generator<Uint8Array> {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

for (const codec of CODECS) {
  const [extension] = codec.extensions;

  test(`${codec.name}: files joined end to end read as one, wherever the chunks end`, () => {
    const members = fc.array(fc.uint8Array({ maxLength: 60 }), { minLength: 1, maxLength: 4 });
    const property = fc.property(members, fc.integer({ min: 1, max: 40 }), (plain, size) => {
      const packed = Buffer.concat(plain.map((bytes) => encoded(codec, bytes)));
      assert.deepEqual(joined(codec.decode(cut(packed, size))), Buffer.concat(plain));
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });

  test(`${codec.name}: a file that is cut, changed or plain fails, and is named`, (t) => {
    const path = join(scratch(t), `in${extension}`);
    const whole = encoded(codec, TEXT);
    const damaged = [1, 9, whole.length >> 1, whole.length - 1].map((length) => whole.subarray(0, length));
    damaged.push(TEXT, Buffer.concat([whole, whole.subarray(0, 7)]), Buffer.concat([whole, TEXT]));
    // These two write no checksum.
    if (codec !== snappy && codec !== zstd)
      damaged.push(Buffer.from(whole.map((byte, at) => (at === 5000 ? byte ^ 1 : byte))));
    for (const [index, bytes] of damaged.entries()) {
      writeFileSync(path, bytes);
      assert.throws(() => [...decodeFile(path, codec, localFileSystem)], pigError('corrupt-file', path), `${index}`);
    }
  });

  test(`${codec.name}: what is stored loads again, and sorts`, async () => {
    const script = `a = LOAD 'in'; STORE a INTO 'mid${extension}'; exec;
      b = LOAD 'mid${extension}/part-*${extension}' AS (n:int, m:int); c = ORDER b BY n; DUMP c;`;
    const expected = LINES.map((line) => `(${line.replace('\t', ',')})`);
    assert.deepEqual(await rowsOf(script, { in: TEXT }, SETTINGS.split), expected);
  });

  test(`${codec.name}: parts are regrouped into more files or fewer`, (t) => {
    const lines = ['a\n', '', 'b\n'];
    const nameOf = (number: number): string => `part-r-0000${number}${extension}`;
    for (const expected of [['a\n', 'b\n'], ['a\nb\n'], [...lines, '']]) {
      const files = lines.map((line, number) => [nameOf(number), encoded(codec, Buffer.from(line))]);
      const folder = scratch(t, Object.fromEntries(files));
      const format = { name: 'PigStorage', options: [] };
      regroupParts({ format, location: '', folder, tuple: OPEN_TUPLE, phase: 'r', firstPart: 0 }, 3, expected.length);
      assert.deepEqual(
        readdirSync(folder).map((name) => [name, `${joined(codec.decode([readFileSync(join(folder, name))]))}`]),
        expected.map((text, number) => [nameOf(number), text]),
      );
    }
  });
}

test("gzip and deflate agree with Node's, and zeros may pad a member", () => {
  assert.ok(gunzipSync(encoded(gzip, TEXT)).equals(TEXT));
  assert.ok(joined(deflate.decode([deflateSync(TEXT)])).equals(TEXT));
  const padded = Buffer.concat([gzipSync('a'), Buffer.alloc(9), gzipSync('b'), Buffer.alloc(9)]);
  for (const size of [1, 21, 25, 100]) assert.equal(`${joined(gzip.decode(cut(padded, size)))}`, 'ab');
});

test("zstd's checksum is checked where a file has one", () => {
  const frame = Buffer.from('28b52ffd04583900006f6e652074776f50ec85b6', 'hex');
  assert.equal(`${joined(zstd.decode([frame]))}`, 'one two');
  frame.write('ten', frame.indexOf('two'));
  assert.throws(() => joined(zstd.decode([frame])), /checksum/);
});

test('a Snappy block may have several pieces', () => {
  const block = Buffer.from('00000003' + '00000004' + '02046162' + '00000003' + '010063', 'hex');
  assert.equal(`${joined(snappy.decode([block]))}`, 'abc');
});

test('a sample of a compressed file is its first lines', (t) => {
  const path = join(scratch(t, { 'in.gz': gzipSync(TEXT) }), 'in.gz');
  const source = openLines({ path, start: 0, end: 16_384, size: statSync(path).size }, localFileSystem);
  const target = allocate(MB);
  const sample = heapBuffer.toString('utf8', target, target + source.read(target, MB));
  source.close();
  assert.equal(sample, TEXT.toString('utf8', 0, TEXT.indexOf('\n', 16_383) + 1));
});

test('the properties choose a codec, and must name one', async () => {
  const script = "SET output.compression.enabled true; a = LOAD 'in'; STORE a INTO 'out';";
  const chosen = await run(`SET output.compression.codec org.apache.hadoop.io.compress.BZip2Codec; ${script}`, {
    in: '1\n',
  });
  assert.deepEqual(chosen.names, ['_SUCCESS', 'part-m-00000.bz2']);
  const unset = await run(script, { in: '1\n' });
  assert.match(unset.stderr, /unknown-codec/);
  assert.deepEqual(unset.names, []);
});

test('a truncated input fails the run and leaves no output', async () => {
  const { stderr, names } = await run("a = LOAD 'in.gz'; STORE a INTO 'out';", {
    'in.gz': gzipSync(TEXT).subarray(0, -9),
  });
  assert.match(stderr, /corrupt-file.*in\.gz.*cut short/);
  assert.deepEqual(names, []);
});
