import { PigError } from '../../diagnostics/diagnostic.ts';
import { u8 } from '../../runtime/heap.ts';
import { keep, scratchRoom, textAt } from '../../runtime/scratch.ts';
import { DateTime, ISO_SIZE } from '../../values/datetime.ts';
import type { Argument } from '../../values/signature.ts';
import { defaultZone } from '../../values/zone.ts';

const MAX_REMEMBERED = 256;

/** Remembers what `compile` makes of the texts that it has seen lately. */
export function remembering<T>(compile: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    let compiled = known.get(text);
    if (compiled === undefined) {
      if (known.size >= MAX_REMEMBERED) known.clear();
      compiled = compile(text);
      known.set(text, compiled);
    }
    return compiled;
  };
}

/** Compiles a text argument: on first use if it is a constant, and otherwise once for each value. */
export function compiledArgument<T>(
  { literal }: Argument,
  compile: (text: string) => T,
): (start: number, end: number) => T {
  if (typeof literal === 'string') {
    let constant: T | undefined;
    return () => (constant ??= compile(literal));
  }
  const lookUp = remembering(compile);
  return (start, end) => lookUp(textAt(start, end));
}

/** A value as a message shows it. */
export function quoted(text: string): string {
  return `'${text.length > 80 ? `${text.slice(0, 80)}...` : text}'`;
}

export function notIso(text: string): PigError {
  if (DateTime.parse(text, 0) !== null) return skippedTime(text, defaultZone());
  return new PigError('bad-date', `${quoted(text)} is not an ISO 8601 date`, {
    hint: 'ISO dates look like 2021-07-04T09:05:03Z; read other forms with a pattern, or cast to (datetime) to get null for bad ones',
  });
}

export function skippedTime(text: string, zone: string | number): PigError {
  const where = typeof zone === 'string' ? zone : 'its zone';
  return new PigError('bad-date', `${quoted(text)} does not exist in ${where}, where the clocks skip that time`, {
    hint: "if the times do not follow daylight saving, read them in a fixed zone such as 'UTC' or '-05:00'",
  });
}

export function isoSlice(date: DateTime): number {
  return keep(date.putIso(u8, scratchRoom(ISO_SIZE)));
}
