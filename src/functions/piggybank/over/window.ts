import { caster } from '../../../values/cast.ts';
import type { Conversion } from '../../../values/containers.ts';
import type { Argument } from '../../../values/signature.ts';
import type { TupleType, Type } from '../../../values/types.ts';
import type { Bag, Value } from '../../../values/value.ts';
import type { TaskContext } from '../../definition.ts';

export const UNBOUNDED = -1;

/** How many rows before and after the current one a window holds. Either may be `UNBOUNDED`. */
export interface Frame {
  readonly before: number;
  readonly after: number;
}

/** Starts a pass over a bag. The function that it gives is called for each row in turn. */
export type Pass = (bag: Bag, frame: Frame, extras: readonly Value[]) => (row: number) => Value;

export interface WindowFunction {
  /** The type of the values that it finds. */
  readonly gives: Type;
  /** The types of the arguments after the frame. */
  readonly takes: readonly Type[];
  /** The pass gives values of the type `result`. */
  create(result: Type, context: TaskContext): Pass;
}

/** Fits a window function to a bag's tuples and the arguments after the frame. */
export type WindowBinder = (tuple: TupleType, extras: readonly Argument[], name: string) => WindowFunction;

/** One past the window's last row. */
export function frameEnd({ after }: Frame, row: number, size: number): number {
  return after === UNBOUNDED ? size : Math.max(0, Math.min(size, row + after + 1));
}

export function frameStart({ before }: Frame, row: number, end: number): number {
  return before === UNBOUNDED ? 0 : Math.max(0, Math.min(end, row - before));
}

/** A cast that lets null through, and counts the values that it cannot convert. */
export function converter(from: Type, to: Type, context: TaskContext): Conversion {
  const cast = caster(from, to);
  return (value) => {
    if (value === null) return null;
    const converted = cast(value);
    if (converted === null) context.warn(`Over was given a value that cannot be cast to ${to.kind}`);
    return converted;
  };
}
