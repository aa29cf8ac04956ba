import { type Diagnostic, PigError } from '../diagnostics/diagnostic.ts';
import type { Source } from '../diagnostics/span.ts';
import type { ParameterOptions, Statement } from './ast.ts';
import { Expander, type Library } from './expander.ts';
import type { ScriptHost } from './host.ts';
import { Parameters } from './parameters.ts';

export type { ScriptHost };

export interface ScriptOptions extends Partial<ParameterOptions> {
  /** Parameter values to take as they are, with no quotes or `$` read in them. */
  readonly values?: ReadonlyMap<string, string>;
  /** The `pig.import.search.path` property. A SET in a script replaces it. */
  readonly importPath?: string;
}

export interface Script {
  /** The statements that parsed, up to any DEFINE or REGISTER that did not. Run them only if `errors` is empty. */
  readonly statements: readonly Statement[];
  readonly errors: readonly Diagnostic[];
  /** The aliases that the statements with errors would have assigned. A use of one is not a further mistake. */
  readonly broken: readonly string[];
  /** The text stops inside a statement, so a shell should ask for another line. Nothing of it was remembered. */
  readonly incomplete: boolean;
  /** Reads the rest of the script, which needs a file or a macro from `statements`. Call it once they have run. */
  readonly rest?: () => Script;
}

/** Reads scripts. It remembers parameters and macros from one faultless `read` to the next, as a shell needs. */
export class ScriptReader {
  private readonly host: ScriptHost;
  private values: ReadonlyMap<string, string>;
  /** `run` gives the called script's reader the same holder. */
  private shared: { library: Library };

  /** Throws a `PigError` for a bad `-param` or parameter file. */
  constructor(host: ScriptHost, options: ScriptOptions = {}) {
    const parameters = new Parameters(host, options.values);
    parameters.load(options);
    this.host = host;
    this.values = parameters.values;
    const importPath = options.importPath ?? '';
    this.shared = { library: { macros: new Map(), calls: new Map(), imported: new Set(), importPath } };
  }

  read(source: Source): Script {
    return this.scriptOf(this.expand((expander) => expander.read(source)));
  }

  /** Reads the script of `run`, `exec` or `-script`. Its parameters do not leak, and only `run` shares macros. */
  readCalled(
    source: Source,
    command: ParameterOptions & { readonly kind: string; readonly inherited?: ReadonlyMap<string, string> },
  ): Script {
    const { params, paramFiles, inherited: values = this.values } = command;
    const called = new ScriptReader(this.host, {
      params,
      paramFiles,
      values,
      importPath: this.shared.library.importPath,
    });
    if (command.kind === 'run') called.shared = this.shared;
    return called.read(source);
  }

  /** Whether a text stops inside a statement. It remembers nothing, and runs no command. */
  isIncomplete(text: string): boolean {
    const host: ScriptHost = {
      readFile: (path) => this.host.readFile(path),
      runCommand: () => ({ status: 0, stdout: 'output' }),
    };
    const expander = new Expander(host, this.copyOfLibrary(), new Parameters(host, this.values));
    expander.read({ name: '', text });
    return expander.incomplete;
  }

  /** The texts that `-dryrun` writes. `expanded` is absent if there are no macros. Throws a `PigError`. */
  dryRun(source: Source): { readonly substituted: string; readonly expanded?: string } {
    const { substituted, expanded, errors, pause } = this.expand((expander) => expander.read(source));
    throwFirst(pause ? [pause.error] : errors);
    return this.shared.library.macros.size === 0
      ? { substituted }
      : { substituted, expanded: `${expanded.join('\n')}\n` };
  }

  private scriptOf({ statements, soundCount, errors, broken, incomplete, pause }: Expander): Script {
    const rest = pause && ((): Script => this.scriptOf(this.expand((expander) => expander.resume(pause))));
    return { statements: statements.slice(0, soundCount), errors, broken, incomplete, rest };
  }

  private copyOfLibrary(): Library {
    const { macros, calls, imported, importPath } = this.shared.library;
    return { macros: new Map(macros), calls: new Map(calls), imported: new Set(imported), importPath };
  }

  private expand(read: (expander: Expander) => void): Expander {
    const library = this.copyOfLibrary();
    const parameters = new Parameters(this.host, this.values);
    const expander = new Expander(this.host, library, parameters);
    read(expander);
    if (expander.errors.length === 0) {
      this.shared.library = library;
      this.values = parameters.values;
    }
    return expander;
  }
}

/** The statements of one script. Throws its first error as a `PigError`. */
export function parseScript(source: Source, host: ScriptHost, options?: ScriptOptions): readonly Statement[] {
  const { statements, errors, rest } = new ScriptReader(host, options).read(source);
  // Nothing runs here, so what is missing stays so.
  throwFirst(rest?.().errors ?? errors);
  return statements;
}

function throwFirst([error]: readonly Diagnostic[]): void {
  if (error) throw new PigError(error.code, error.message, { span: error.span, hint: error.hint });
}
