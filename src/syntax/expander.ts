import { type Diagnostic, PigError } from '../diagnostics/diagnostic.ts';
import type { Source, Span } from '../diagnostics/span.ts';
import { closest } from '../diagnostics/suggest.ts';
import { AliasMask } from './alias-mask.ts';
import type { Statement } from './ast.ts';
import { parseCommand } from './commands.ts';
import { Cursor } from './cursor.ts';
import type { ScriptHost } from './host.ts';
import type { Token } from './lexer.ts';
import { MAX_ERRORS, MAX_EXPANSION_DEPTH, MAX_MACRO_CALLS } from './limits.ts';
import { parseString } from './literals.ts';
import { type ExpandedSpan, place, withCallSite } from './macro-calls.ts';
import { atMacroDefinition, type Macro, type MacroCall, parseMacroCall, parseMacroDefinition } from './macros.ts';
import { MappedText } from './mapped-text.ts';
import { Parameters, type Report } from './parameters.ts';
import { mayBeSupplied, type Pause } from './pauses.ts';
import { skipFailedStatement } from './recovery.ts';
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

/** Parses one script, putting the statements of imported files and macro calls in their places. */
export class Expander {
  readonly statements: Statement[] = [];
  readonly errors: Diagnostic[] = [];
  /** The script with its parameters replaced. */
  substituted = '';
  /** The text of each statement, with macros expanded. */
  readonly expanded: string[] = [];
  incomplete = false;
  pause: Pause | undefined;
  private readonly host: ScriptHost;
  private readonly library: Library;
  private readonly parameters: Parameters;
  /** The macros and files being expanded, outermost first. */
  private readonly open: (Macro | Source)[] = [];
  private callCount = 0;

  constructor(host: ScriptHost, library: Library, parameters: Parameters) {
    this.host = host;
    this.library = library;
    this.parameters = parameters;
  }

  /** Faults go to `errors`. After one, it goes on with the next statement. */
  read(source: Source): void {
    this.reporting((report) => {
      const text = substitute(MappedText.of(source), this.parameters, report);
      if (this.errors.length > 0) return;
      this.substituted = text.text;
      this.readRecovering(new Cursor(text), report);
    });
  }

  /** Goes on where another expander has paused. */
  resume({ cursor }: Pause): void {
    this.reporting((report) => this.readRecovering(cursor, report));
  }

  private reporting(read: (report: Report) => void): void {
    const report = (error: PigError): void => {
      if (this.errors.length >= MAX_ERRORS - 1) throw error;
      this.errors.push(withCallSite(error.diagnostic));
    };
    try {
      read(report);
    } catch (error) {
      if (!(error instanceof PigError)) throw error;
      this.errors.push(withCallSite(error.diagnostic));
    }
  }

  private readRecovering(cursor: Cursor, report: Report): void {
    while (this.hasMore(cursor)) {
      const first = cursor.peek();
      try {
        this.readStatement(cursor, this.parameters);
      } catch (error) {
        if (!(error instanceof PigError) || error.diagnostic.code === 'expansion-too-large') throw error;
        if (this.errors.length === 0 && mayBeSupplied(error, cursor.spanOf(first), this.statements)) {
          cursor.seek(first.start);
          this.pause = { cursor, error: error.diagnostic };
          return;
        }
        this.incomplete = cursor.ranOut && this.errors.length === 0;
        report(error);
        if (cursor.ranOut) return;
        skipFailedStatement(cursor, first);
      }
    }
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

  private resolve({ macro: { name, span }, args, results }: MacroCall): Macro {
    const macro = this.library.macros.get(name);
    if (!macro) {
      const near = closest(name, this.library.macros.keys());
      const hint = near ? `did you mean '${near}'?` : 'DEFINE or IMPORT it first; a function is called inside FOREACH';
      throw new PigError('unknown-macro', `there is no macro '${name}'`, { span, hint });
    }
    if (this.open.includes(macro)) {
      throw new PigError('recursive-macro', `the macro '${name}' calls itself`, { span, hint: 'macros cannot loop' });
    }
    const hint = `it is defined as ${name}(${macro.parameters.join(', ')}) RETURNS ${macro.results.join(', ') || 'void'}`;
    const check = (noun: string, wanted: readonly string[], { length }: readonly string[]): void => {
      if (wanted.length === length) return;
      const count = `${wanted.length} ${noun}${wanted.length === 1 ? '' : 's'}`;
      throw new PigError(`macro-${noun}-count`, `the macro '${name}' has ${count}, not ${length}`, { span, hint });
    };
    check('argument', macro.parameters, args);
    check('result', macro.results, results);
    return macro;
  }

  /** Reads a macro's body or an imported file, up to its first error. */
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
      const cursor = new Cursor(substitute(text, parameters), mask);
      while (this.hasMore(cursor)) this.readStatement(cursor, parameters);
    } finally {
      this.open.pop();
    }
  }
}
