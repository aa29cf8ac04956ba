import type { Host } from '../../hosts/channel.ts';
import type { Origin } from '../../values/signature.ts';
import type { Field, Type } from '../../values/types.ts';
import type { Dynamic } from '../../values/value.ts';

/** A function of a host, before any call of it is bound. */
export interface HostedFunction {
  readonly host: Host;
  /** Only the host reads it. It holds text, ints, booleans and tuples of them, which survive a structured clone. */
  readonly target: readonly Dynamic[];
  /** Those that the target names. */
  readonly files: readonly string[];
}

/** One bound call. */
export interface HostedOrigin extends Origin, HostedFunction {
  readonly kind: 'hosted';
  readonly files: readonly string[];
  /** `fold` gathers the entries of an algebraic function's group, and `final` is given them. */
  readonly mode: 'exec' | 'fold' | 'final';
  readonly takes: readonly Type[];
  readonly returns: Field;
  readonly state: Dynamic;
}
