export interface Section {
  readonly kind: 'args' | 'file' | 'stdout' | 'stored' | 'fails';
  readonly target: string;
  /** One character a byte, as is all text here. */
  readonly text: string;
}

export interface Case {
  readonly id: string;
  readonly flags: readonly string[];
  readonly script: string;
  readonly sections: readonly Section[];
}

export interface Run {
  /** Null when the run was killed. */
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
  readonly stored: ReadonlyMap<string, string>;
}

export function parse(file: string): { preamble: string; cases: Case[] };
export function argsOf(testCase: Case): string[];
export function layOut(testCase: Case): string;
export function storedIn(folder: string): Map<string, string>;
export function normalize(text: string, flags: readonly string[]): string[];
export function judge(testCase: Case, run: Run): string | undefined;
export function write(file: string, suite: { preamble: string; cases: readonly Case[] }): void;
/** Replaces the case's expected results with those of the run. */
export function record(testCase: Case, run: Run): void;
