import { Buffer } from 'node:buffer';
import { kernels } from '../../runtime/heap.ts';
import { keep, scratch, scratchRoom, sliceResult } from '../../runtime/scratch.ts';
import { printer } from '../../values/print.ts';
import type { Call } from '../../values/signature.ts';
import { BYTEARRAY, CHARARRAY, TEXT_BYTES } from '../../values/types.ts';
import type { Value } from '../../values/value.ts';
import type { Binding, FunctionTable } from '../definition.ts';
import { distance } from '../overloads.ts';

function joinSlices(left: number, leftEnd: number, right: number, rightEnd: number): number {
  // The result of the last join is still at the top of scratch, and can grow there.
  if (leftEnd === scratch.top) {
    keep(kernels.copyBytes(scratchRoom(rightEnd - right), right, rightEnd));
    return sliceResult(left, scratch.top);
  }
  const middle = kernels.copyBytes(scratchRoom(leftEnd - left + rightEnd - right), left, leftEnd);
  return keep(kernels.copyBytes(middle, right, rightEnd));
}

/** Untyped values are joined as the type of the first one. */
function joinUntyped(...parts: Value[]): Value {
  if (parts.every((part) => part instanceof Uint8Array)) return new Uint8Array(Buffer.concat(parts));
  const text = parts.map(printer(BYTEARRAY)).join('');
  return parts[0] instanceof Uint8Array ? new TextEncoder().encode(text) : text;
}

function bind({ args, open }: Call): Binding | undefined {
  if (!open && (args.length < 2 || args.some((arg) => distance(arg, CHARARRAY) === undefined))) return undefined;
  const isText = args.some(({ type }) => type.kind === 'chararray');
  const isLoaded = args.every(({ type }) => type.kind === 'bytearray' && type.caster === 'text');
  if (open || !(isText || isLoaded)) {
    const type = isText ? CHARARRAY : BYTEARRAY;
    const takes = args.map(() => type);
    return { takes, returns: { type }, convention: { kind: 'boxed', nulls: 'propagate' }, create: () => joinUntyped };
  }
  const type = isText ? CHARARRAY : TEXT_BYTES;
  const takes = args.map(() => type);
  return { takes, returns: { type }, convention: { kind: 'slices', pairwise: true }, create: () => joinSlices };
}

export const concat = (): FunctionTable => ({
  CONCAT: {
    summary: 'Joins texts end to end. If any is null, so is the result.',
    forms: ['(text: chararray, ...) → chararray', '(bytes: bytearray, ...) → bytearray'],
    bind,
  },
});
