import type { CommandIo } from './io.ts';

export type { CommandIo };

/** Runs `pig` with these arguments, and returns its exit code. */
export declare function runCommand(argv: readonly string[], io: CommandIo): Promise<number>;
