import { type Diagnostic, PigError } from '../diagnostics/diagnostic.ts';
import type { Source, Span } from '../diagnostics/span.ts';
import { closest } from '../diagnostics/suggest.ts';
import { AliasMask } from './alias-mask.ts';
import type { Statement } from './ast.ts';
import { parseCommand } from './commands.ts';
import { Cursor } from './cursor.ts';
import type { ScriptHost } from './host.ts';
import type { Token } from './lexer.ts';
import { MAX_EXPANSION_DEPTH, MAX_MACRO_CALLS } from './limits.ts';
import { parseString } from './literals.ts';
import { type ExpandedSpan, place } from './macro-calls.ts';
import {
  atMacroDefinition,
  checkCounts,
  type Macro,
  type MacroCall,
  parseMacroCall,
  parseMacroDefinition,
} from './macros.ts';
import { MappedText } from './mapped-text.ts';
import { Parameters, type Report } from './parameters.ts';
import { mayBeSupplied, type Pause } from './pauses.ts';
import { assignedAliases, skipFailedStatement } from './recovery.ts';
import { ScriptErrors } from './script-errors.ts';
import { parsePigStatement } from './statements.ts';
import { substitute } from './substitute.ts';

/** What outlives one script in a shell, and what `run` shares with its caller. */
export interface Library {
  readonly macros: Map<string, Macro>;
  /** How often each macro has been called, which numbers its aliases. */
  readonly calls: Map<string, number>;
  readonly imported: Set<string>;
  importPath: string;
}

const DEFINITIONS = ['import', 'define', 'register'];

/** Parses one script, putting the statements of imported files and macro calls in their places. */
export class Expander {
  readonly statements: Statement[] = [];
  readonly broken: string[] = [];
  /** The script with its parameters replaced. */
  substituted = '';
  /** The text of each statement, with macros expanded. */
  readonly expanded: string[] = [];
  /** How many statements come before the first DEFINE or REGISTER that was lost. */
  soundCount: number | undefined;
  incomplete = false;
  pause: Pause | undefined;
  private readonly host: ScriptHost;
  private readonly library: Library;
  private readonly parameters: Parameters;
  /** The macros and files being expanded, outermost first. */
  private readonly open: (Macro | Source)[] = [];
  private readonly found = new ScriptErrors();
  private readonly report: Report = (error) => this.found.report(error);
  private callCount = 0;

  constructor(host: ScriptHost, library: Library, parameters: Parameters) {
    this.host = host;
    this.library = library;
    this.parameters = parameters;
  }

  get errors(): readonly Diagnostic[] {
    return this.found.list;
  }

  /** Faults go to `errors`. After one, it goes on with the next statement. */
  read(source: Source): void {
    this.untilFatal(() => {
      const text = substitute(MappedText.of(source), this.parameters, this.report);
      this.substituted = text.text;
      this.readRecovering(new Cursor(text));
    });
  }

  /** Goes on where another expander has paused. */
  resume({ cursor }: Pause): void {
    this.untilFatal(() => this.readRecovering(cursor));
  }

  private untilFatal(read: () => void): void {
    try {
      read();
    } catch (error) {
      if (!(error instanceof PigError)) throw error;
      this.found.add(error);
    }
  }

  /** Reads the script itself, or a file that it imports. */
  private readRecovering(cursor: Cursor): void {
    const isScript = this.open.length === 0;
    while (this.hasMore(cursor)) {
      const first = cursor.peek();
      const count = this.statements.length;
      const error = this.attemptStatement(cursor);
      if (isScript && error) {
        if (this.errors.length === 0 && mayBeSupplied(error, cursor.spanOf(first), this.statements)) {
          cursor.seek(first.start);
          this.pause = { cursor, error: error.diagnostic };
          return;
        }
        this.incomplete = cursor.ranOut && this.errors.every(({ code }) => code === 'undefined-parameter');
      }
      if (error && cursor.ranOut) cursor.seek(cursor.input.text.length);
      else if (error) skipFailedStatement(cursor, first);
      // What a statement means without its parameter is not worth a message.
      const hasGap = cursor.input.hasGap(first.start, cursor.offset);
      if (error && !hasGap) this.report(error);
      if (error || hasGap) this.discard(count, cursor, first);
    }
  }

  private attemptStatement(cursor: Cursor): PigError | undefined {
    try {
      this.readStatement(cursor, this.parameters);
      return undefined;
    } catch (error) {
      if (!(error instanceof PigError) || error.diagnostic.code === 'expansion-too-large') throw error;
      return error;
    }
  }

  /** Forgets what came of the statement at `first`, keeping the `count` before it. */
  private discard(count: number, cursor: Cursor, first: Token): void {
    this.statements.length = count;
    for (const alias of assignedAliases(cursor.input.text, first, cursor.offset)) this.broken.push(alias);
    if (DEFINITIONS.includes(first.key)) this.found.loseDefinitions();
    if (first.key === 'define' || first.key === 'register') this.soundCount ??= count;
  }

  private hasMore(cursor: Cursor): boolean {
    while (cursor.at(';')) cursor.next();
    return cursor.peek().kind !== 'end' && this.statements.at(-1)?.kind !== 'quit';
  }

  private readStatement(cursor: Cursor, parameters: Parameters): void {
    const first = cursor.peek();
    if (atMacroDefinition(cursor)) {
      this.define(parseMacroDefinition(cursor));
    } else if (first.key === 'import' && cursor.peek(1).key !== '=') {
      this.import(cursor);
    } else {
      const command = parseCommand(cursor, parameters);
      const call = command ? undefined : parseMacroCall(cursor, this.library.macros);
      if (call) this.expand(call, cursor.mask, parameters);
      else this.add(command ?? parsePigStatement(cursor), cursor, first);
    }
  }

  private add(statement: Statement, cursor: Cursor, first: Token): void {
    if (statement.kind === 'set' && statement.key === 'pig.import.search.path') {
      this.library.importPath = statement.value ?? this.library.importPath;
    }
    this.statements.push(statement);
    let text = '';
    let done = first.start;
    for (const [token, name] of [...cursor.renamed].sort(([a], [b]) => a.start - b.start)) {
      text += cursor.input.text.slice(done, token.start) + name;
      done = token.end;
    }
    cursor.renamed.clear();
    this.expanded.push(text + cursor.input.text.slice(done, cursor.offset));
  }

  private define(macro: Macro): void {
    const { name, span } = macro;
    const earlier = this.library.macros.get(name);
    // A script that is run twice brings the same definition again.
    const repeated = earlier?.span.source !== span.source && earlier?.body.text === macro.body.text;
    if (earlier && !repeated) {
      const hint = `the first is at ${place(earlier.span)}`;
      throw new PigError('duplicate-macro', `the macro '${name}' is defined twice`, { span, hint });
    }
    this.library.macros.set(name, macro);
  }

  private import(cursor: Cursor): void {
    cursor.next();
    const { value: path, span } = parseString(cursor, 'a path in single quotes');
    cursor.semicolon();
    const folders = /^\.{0,2}\//.test(path) ? [] : this.library.importPath.split(',').filter(Boolean);
    for (const name of [path, ...folders.map((folder) => `${folder.trim()}/${path}`)]) {
      if (this.library.imported.has(name)) return;
      const text = this.host.readFile(name);
      if (text === undefined) continue;
      this.library.imported.add(name);
      const source = { name, text };
      this.readInner(source, span, MappedText.of(source), this.parameters);
      return;
    }
    throw new PigError('missing-import', `the file '${path}' does not exist`, {
      span,
      hint: 'IMPORT looks in the current folder, and then in those of pig.import.search.path',
    });
  }

  private expand(call: MacroCall, outerMask: AliasMask | undefined, outer: Parameters): void {
    const macro = this.resolve(call);
    const { span } = call;
    if (++this.callCount > MAX_MACRO_CALLS) {
      const hint = 'look for macros that each call the next several times';
      throw new PigError('expansion-too-large', `this makes more than ${MAX_MACRO_CALLS} macro calls`, { span, hint });
    }
    outer.charge(macro.body.text.length, span);
    const given = [...call.args, ...call.results];
    const bindings = [...macro.parameters, ...macro.results].map((name, index) => [name, given[index] ?? ''] as const);
    const number = this.library.calls.get(macro.name) ?? 0;
    this.library.calls.set(macro.name, number + 1);
    const mask = new AliasMask(macro.name, number, new Set(given), outerMask);
    const body = macro.body.calledAt((span as ExpandedSpan).call ?? { macro: macro.name, span });
    this.readInner(macro, span, body, new Parameters(this.host, bindings, outer), mask);
    const missing = macro.results[call.results.findIndex((result) => !mask.assigned.has(result))];
    if (missing !== undefined) {
      throw new PigError('macro-result-unassigned', `the macro '${macro.name}' never assigns its result '${missing}'`, {
        span: macro.span,
        hint: `in its body, write $${missing} = ...`,
      });
    }
  }

  private resolve(call: MacroCall): Macro {
    const { name, span } = call.macro;
    const macro = this.library.macros.get(name);
    if (!macro) {
      const near = closest(name, this.library.macros.keys());
      const hint = near ? `did you mean '${near}'?` : 'DEFINE or IMPORT it first; a function is called inside FOREACH';
      throw new PigError('unknown-macro', `there is no macro '${name}'`, { span, hint });
    }
    if (this.open.includes(macro)) {
      throw new PigError('recursive-macro', `the macro '${name}' calls itself`, { span, hint: 'macros cannot loop' });
    }
    checkCounts(macro, call);
    return macro;
  }

  /** Reads an imported file, or a macro's body up to its first error. */
  private readInner(
    owner: Macro | Source,
    span: Span,
    text: MappedText,
    parameters: Parameters,
    mask?: AliasMask,
  ): void {
    if (this.open.length >= MAX_EXPANSION_DEPTH) {
      const message = `macros and imports are nested more than ${MAX_EXPANSION_DEPTH} levels deep`;
      throw new PigError('too-deep', message, { span, hint: 'merge some of them' });
    }
    this.open.push(owner);
    try {
      const inMacro = parameters !== this.parameters;
      const cursor = new Cursor(substitute(text, parameters, inMacro ? undefined : this.report), mask);
      if (inMacro) while (this.hasMore(cursor)) this.readStatement(cursor, parameters);
      else this.readRecovering(cursor);
    } finally {
      this.open.pop();
    }
  }
}
