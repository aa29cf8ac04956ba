import { Buffer } from 'node:buffer';
import type { Value } from '../../../values/value.ts';

const SAMPLE_SIZE = 1000;

function mostlyDiffer(values: readonly Value[]): boolean {
  const step = Math.ceil(values.length / SAMPLE_SIZE);
  const sample: Value[] = [];
  for (let at = 0; at < values.length; at += step) if (values[at] !== null) sample.push(values[at]);
  return new Set(sample).size * 2 > sample.length;
}

/**
 * Encodes a column of text in one buffer, where the library would make one for each value. Text that repeats stays as
 * it is, since only its dictionary is encoded.
 */
export function encodedTogether(values: Value[]): Value[] {
  if (!mostlyDiffer(values)) return values;
  const texts = values as (string | null)[];
  const joined = texts.join('');
  const isAscii = Buffer.byteLength(joined) === joined.length;
  const bytes = isAscii ? Buffer.from(joined, 'latin1') : Buffer.allocUnsafe(joined.length * 3);
  const { buffer, byteOffset } = bytes;
  let at = 0;
  return texts.map((text) => {
    if (text === null) return null;
    const length = isAscii ? text.length : bytes.write(text, at);
    at += length;
    return new Uint8Array(buffer, byteOffset + at - length, length);
  });
}
