import { Buffer } from 'node:buffer';
import { PigError } from '../../diagnostics/diagnostic.ts';
import { printer } from '../../values/print.ts';
import type { Call } from '../../values/signature.ts';
import { BOOLEAN, BYTEARRAY, type Type } from '../../values/types.ts';
import type { Bag, Dynamic, Tuple, Value } from '../../values/value.ts';
import type { FunctionTable, Implementation, TaskContext } from '../definition.ts';
import { scalar, TAKES_NULLS } from '../overloads.ts';
import { badOptions, dynamicArguments } from './arguments.ts';
import { BloomFilter, type BloomShape, HASH_NAMES, isSound } from './bloom-filter.ts';
import { computed } from './results.ts';

/** A key's bytes are its text. Several fields count as one tuple. */
function keyMaker(): (fields: Tuple) => Uint8Array | null {
  const print = printer(BYTEARRAY);
  return (fields) => {
    const key = fields.length === 1 ? fields[0] : fields;
    return key === null || key instanceof Uint8Array ? key : Buffer.from(print(key));
  };
}

function sizesFor(elements: number, falsePositives: number): [bitCount: number, hashCount: number] {
  const bitCount = Math.trunc((-elements * Math.log(Math.fround(falsePositives))) / (Math.LN2 * Math.LN2));
  return [bitCount, Math.trunc((0.7 * bitCount) / elements)];
}

function shapeOf(call: Call): BloomShape {
  const [hash = '', ...rest] = call.options;
  const numbers = rest.map(Number);
  const [bitCount, hashCount] = rest.length === 3 ? numbers.slice(1) : sizesFor(numbers[0], numbers[1]);
  const shape = { bitCount, hashCount, hashType: HASH_NAMES.findIndex((name) => hash.toLowerCase().includes(name)) };
  if (!isSound(shape)) throw badOptions(call, "BuildBloom('jenkins', '1000', '0.01')");
  return shape;
}

function build(_: TaskContext, call: Call, takes: readonly Type[]): Implementation {
  const shape = shapeOf(call);
  const prepare = dynamicArguments(takes);
  const keyOf = keyMaker();
  return (keys: Bag): Uint8Array => {
    const filter = BloomFilter.empty(shape);
    for (const tuple of prepare([keys])[0] as Bag) {
      const key = keyOf(tuple);
      if (key !== null) filter.add(key);
    }
    return filter.bytes;
  };
}

function readFilter(bytes: Dynamic | undefined, source: string): BloomFilter {
  const filter = bytes instanceof Uint8Array ? BloomFilter.read(bytes) : undefined;
  if (filter !== undefined) return filter;
  throw new PigError('bad-bloom-filter', `${source} is not a Bloom filter`, {
    hint: "store the result of BuildBloom and write DEFINE name Bloom('path'), or pass it as the first argument",
  });
}

function membership(context: TaskContext, { options: [location] }: Call, takes: readonly Type[]): Implementation {
  const prepare = dynamicArguments(takes);
  const keyOf = keyMaker();
  let filter: BloomFilter | undefined;
  return (...values: Value[]): boolean | null => {
    const isPassed = location === undefined;
    const key = keyOf(prepare(values).slice(isPassed ? 1 : 0));
    if (key === null || (isPassed && values[0] === null)) return null;
    filter ??= isPassed
      ? readFilter(values[0], "Bloom's first argument")
      : readFilter(
          context.readFiles(location).find((file) => file.length > 0),
          `'${location}'`,
        );
    return filter.mayHold(key);
  };
}

export const bloom = (): FunctionTable => ({
  BuildBloom: scalar(
    "Makes a Bloom filter of keys. DEFINE gives it `('jenkins' or 'murmur', keys, false positive rate)` or `(hash, 'fixed', bits, hashes)`.",
    {
      takes: { keys: 'bag' },
      returns: computed('bytearray', (call) => {
        shapeOf(call);
        return { type: BYTEARRAY };
      }),
      create: build,
    },
  ),
  Bloom: scalar('Tells whether a key may be in a Bloom filter: the file named in DEFINE, or else the first argument.', {
    takes: { key: 'any' },
    repeats: true,
    returns: BOOLEAN,
    convention: TAKES_NULLS,
    // The file may be written by an earlier job, so a constant key must not be tested while planning.
    volatile: true,
    create: membership,
  }),
});
