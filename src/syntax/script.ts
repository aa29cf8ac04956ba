import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import type { Source } from '../diagnostics/span.ts';
import type { ParameterOptions, Statement } from './ast.ts';

/** What reading a script needs from its surroundings. */
export interface ScriptHost {
  /** The text of an imported script or a parameter file, or undefined if there is no such file. */
  readFile(path: string): string | undefined;
  /** Runs a command in backticks with `bash -c`. */
  runCommand(command: string): { readonly status: number; readonly stdout: string };
}

export interface ScriptOptions extends Partial<ParameterOptions> {
  /** Parameter values to take as they are, with no quotes or `$` read in them. */
  readonly values?: ReadonlyMap<string, string>;
  /** The `pig.import.search.path` property. A SET in a script replaces it. */
  readonly importPath?: string;
}

export interface Script {
  /** The statements that parsed. Run them only if `errors` is empty. */
  readonly statements: readonly Statement[];
  readonly errors: readonly Diagnostic[];
  /** The text stops inside a statement, so a shell should ask for another line. Nothing of it was remembered. */
  readonly incomplete: boolean;
}

/** Reads scripts. It remembers parameters and macros from one `read` to the next, as a shell needs. */
export declare class ScriptReader {
  /** Throws a `PigError` for a bad `-param` or parameter file. */
  constructor(host: ScriptHost, options?: ScriptOptions);
  read(source: Source): Script;
  /** Reads the script of `run`, `exec` or `-script`. Its parameters do not leak, and only `run` shares macros. */
  readCalled(
    source: Source,
    command: ParameterOptions & { readonly kind: string; readonly inherited?: ReadonlyMap<string, string> },
  ): Script;
  /** The texts that `-dryrun` writes. `expanded` is absent if there are no macros. Throws a `PigError`. */
  dryRun(source: Source): { readonly substituted: string; readonly expanded?: string };
}

/** The statements of one script. Throws its first error as a `PigError`. */
export declare function parseScript(source: Source, host: ScriptHost, options?: ScriptOptions): readonly Statement[];
