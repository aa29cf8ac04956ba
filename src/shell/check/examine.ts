import { dirname } from 'node:path';
import { type Diagnostic, PigError } from '../../diagnostics/diagnostic.ts';
import type { Source, Span } from '../../diagnostics/span.ts';
import { diagnosticOf, ScriptFailure } from '../../driver/failure.ts';
import { SealedWorkspace, STAND_IN, scriptHost } from '../../driver/scripts.ts';
import { Session } from '../../driver/session.ts';
import type { Surroundings } from '../../driver/workspace.ts';
import type { ParameterOptions, Statement } from '../../syntax/ast.ts';
import { ScriptReader } from '../../syntax/script.ts';
import { decodeScript, type ScriptFile } from './files.ts';
import { distinctNeeds, isLack, type Need, needOf, quotedName } from './needs.ts';
import { hiddenLacks, locationLacks, partsOf } from './sweep.ts';

/** A round finds many parameters, but only one of those in a `%declare` or a macro. */
const MAX_ROUNDS = 100;
const EMBEDDED = /^#!.*\b([jp]ython|groovy|jruby|rhino)|^from org\.apache\.pig\.scripting import/m;
const MACRO = /^\s*define\s+\w+\s*\(/im;
const DECLARATIONS = ['defineFunction', 'defineCommand', 'register', 'set'];

export interface Setting extends ParameterOptions, Pick<Surroundings, 'cwd' | 'env' | 'properties'> {
  readonly signal: AbortSignal;
}

export interface Verdict {
  readonly name: string;
  readonly status: 'ready' | 'macros' | 'needs' | 'unreadable';
  readonly needs: readonly Need[];
  readonly warnings: readonly Diagnostic[];
}

interface Trial {
  /** Still open, with all that the script has registered. */
  readonly session: Session;
  readonly workspace: SealedWorkspace;
  readonly errors: readonly Diagnostic[];
  readonly warnings: readonly Diagnostic[];
  readonly params: readonly string[];
}

async function tryOnce(source: Source, file: ScriptFile, setting: Setting, params: string[]): Promise<Trial> {
  const said: Diagnostic[] = [];
  const workspace = new SealedWorkspace(
    { ...setting, listener: (event) => event.kind === 'diagnostic' && said.push(event.diagnostic) },
    dirname(file.path),
  );
  const session = new Session(workspace, { params, paramFiles: setting.paramFiles, checkOnly: true });
  try {
    await session.run(source, setting.signal);
    return { session, workspace, errors: [], warnings: said, params };
  } catch (error) {
    const errors = error instanceof ScriptFailure ? error.diagnostics : [diagnosticOf(error)];
    return { session, workspace, errors, warnings: said, params };
  }
}

/** Gives each parameter that has no value a stand-in, until the script gets past them. */
async function tryFully(source: Source, file: ScriptFile, setting: Setting): Promise<[Trial, Diagnostic[]]> {
  const missing = new Map<string, Diagnostic>();
  for (let round = 1; ; round++) {
    const standIns = [...missing.keys()].map((name) => `${name}=${STAND_IN}`);
    const trial = await tryOnce(source, file, setting, [...setting.params, ...standIns]);
    for (const error of trial.errors) {
      if (error.code === 'undefined-parameter' && !missing.has(quotedName(error)))
        missing.set(quotedName(error), error);
    }
    if (missing.size === standIns.length || round === MAX_ROUNDS) return [trial, [...missing.values()]];
    await trial.session.close();
  }
}

function statementsOf(source: Source, { workspace, params }: Trial, setting: Setting): Statement[] {
  const importPath = setting.properties?.get('pig.import.search.path');
  const reader = new ScriptReader(scriptHost(workspace), { params, paramFiles: setting.paramFiles, importPath });
  const { statements, rest } = reader.read(source);
  return [...statements, ...(rest?.().statements ?? [])];
}

function isBesideParameter({ span }: Diagnostic): boolean {
  if (span === undefined) return false;
  const { text } = span.source;
  const end = text.indexOf('\n', span.end);
  return /\$\{?_*[a-z]/i.test(text.slice(text.lastIndexOf('\n', span.start) + 1, end < 0 ? undefined : end));
}

/** Leaves out what is only the result of another need. */
function independent(errors: readonly Diagnostic[], statements: readonly Statement[]): Diagnostic[] {
  const lacksMacros = errors.some(({ code }) => code === 'missing-import' || code === 'unknown-macro');
  const lacksImport = errors.some(({ code }) => code === 'missing-import');
  const hasFailed = ({ source, start, end }: Span): boolean =>
    errors.some(({ span }) => span?.source.name === source.name && span.start >= start && span.start < end);
  const unread = statements.flatMap((statement) =>
    statement.kind === 'register' && statement.namespace && hasFailed(statement.span)
      ? [`${statement.namespace}.`]
      : [],
  );
  return errors.filter((error) => {
    if (error.code === 'unknown-macro') return !lacksImport;
    if (error.code === 'unknown-alias') return !lacksMacros;
    return !(error.code === 'unknown-function' && unread.some((prefix) => quotedName(error).startsWith(prefix)));
  });
}

function sealRemarks({ skippedCommands, foundBeside }: SealedWorkspace): Diagnostic[] {
  const warning = (code: string, message: string, hint: string): Diagnostic => {
    return { severity: 'warning', code, message, hint };
  };
  return [
    ...Array.from(skippedCommands, (command) =>
      warning('command-not-run', `the command \`${command}\` was not run`, "'pig -check' of this file alone runs it"),
    ),
    ...Array.from(foundBeside, (location) =>
      warning('own-folder', `'${location}' is found only from the script's own folder`, 'run the script from there'),
    ),
  ];
}

async function examineText(
  source: Source,
  file: ScriptFile,
  setting: Setting,
  remarks: Diagnostic[],
): Promise<Verdict> {
  const [trial, missing] = await tryFully(source, file, setting);
  const { session, workspace } = trial;
  const statements = statementsOf(source, trial, setting);
  const parts = partsOf(statements);
  const hidden = await hiddenLacks(trial.errors.length > 0 ? parts : [], workspace, session.catalog).finally(() =>
    session.close(),
  );
  // A stand-in may not fit where the real value would.
  const isGuessing = missing.length > 0 || workspace.skippedCommands.size > 0;
  const isDoubtful = (error: Diagnostic): boolean => isGuessing && !isLack(error) && isBesideParameter(error);
  const certain = trial.errors.filter((error) => !isDoubtful(error));
  const errors = independent([...missing, ...certain, ...hidden, ...(await locationLacks(parts))], statements);

  const lacksClass = errors.some((error) => needOf(error).kind === 'class');
  const isNeeded = ({ code, severity }: Diagnostic): boolean =>
    severity === 'error' ||
    (code === 'jar-not-found' && lacksClass) ||
    (code === 'command-not-run' && certain.length < trial.errors.length);
  const others = [...remarks, ...trial.warnings.filter((one) => !isDoubtful(one)), ...sealRemarks(workspace)];
  const shown = (diagnostics: Diagnostic[]): Need[] =>
    distinctNeeds(diagnostics.map((diagnostic) => workspace.secrets.redact(diagnostic)));
  const offset = ({ diagnostic: { span } }: Need): number => (span?.source.name === file.name ? span.start : -1);
  const needs = shown([...others.filter(isNeeded), ...errors]).sort((a, b) => offset(a) - offset(b));
  const warnings = shown(others.filter((other) => !isNeeded(other))).map(({ diagnostic }) => diagnostic);
  const onlyMacros = MACRO.test(source.text) && statements.every(({ kind }) => DECLARATIONS.includes(kind));
  return { name: file.name, status: needs.length > 0 ? 'needs' : onlyMacros ? 'macros' : 'ready', needs, warnings };
}

/** Finds all that one script needs. Nothing in the script can end the check of the others. */
export async function examine(file: ScriptFile, setting: Setting): Promise<Verdict> {
  const { name } = file;
  const only = (status: Verdict['status'], code: string, message: string): Verdict => {
    return { name, status, needs: [needOf({ severity: 'error', code, message })], warnings: [] };
  };
  try {
    const { text, remarks } = decodeScript(file);
    if (EMBEDDED.test(text)) return only('needs', 'not-supported', 'Pig embedded in another language is not supported');
    return await examineText({ name, text }, file, setting, remarks);
  } catch (error) {
    setting.signal.throwIfAborted();
    if (error instanceof PigError) return only('unreadable', 'unreadable-script', error.message);
    return only('needs', 'internal', "a bug in Trotter ended the check; 'pig -check' of this file alone shows it");
  }
}
