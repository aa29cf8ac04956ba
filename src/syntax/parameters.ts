import { PigError } from '../diagnostics/diagnostic.ts';
import type { Source, Span } from '../diagnostics/span.ts';
import { closest } from '../diagnostics/suggest.ts';
import type { ParameterOptions } from './ast.ts';
import { refuseBoundText } from './bound-text.ts';
import type { ScriptHost } from './host.ts';
import { MAX_ADDED_TEXT, MAX_MISSING_PARAMETERS } from './limits.ts';
import { MappedText } from './mapped-text.ts';
import { lineEnd, matchAt, quotedEnd } from './scan.ts';

export const PARAMETER_NAME = /_*[a-z]\w*/iy;
const REFERENCE = /\\\$|\$(_*[a-z]\w*)|\$\{(_*[a-z]\w*)\}/gi;
const QUOTES = /['"`]/y;

/** Takes an error after which the work can go on. It may throw it instead. */
export type Report = (error: PigError) => void;

function raise(error: PigError): never {
  throw error;
}

/** The values of parameters in one scope: a script, or one call of a macro. */
export class Parameters {
  readonly values: Map<string, string>;
  private readonly host: ScriptHost;
  private readonly outer: Parameters | undefined;
  /** Those that have been reported to have no value, or are made from one that has. */
  private readonly missing = new Set<string>();
  /** Shared by all the scopes of one script. */
  private readonly added: { length: number };

  constructor(host: ScriptHost, values: Iterable<readonly [string, string]> = [], outer?: Parameters) {
    this.host = host;
    this.values = new Map(values);
    this.outer = outer;
    this.added = outer?.added ?? { length: 0 };
  }

  get(name: string): string | undefined {
    return this.values.get(name) ?? this.outer?.get(name);
  }

  /** Every parameter in sight, with an inner one after the outer one that it hides. */
  entries(): [string, string][] {
    return [...(this.outer?.entries() ?? []), ...this.values];
  }

  /** Counts text that is generated, so that a few lines cannot grow without bound. */
  charge(length: number, span: Span): void {
    this.added.length += length;
    if (this.added.length <= MAX_ADDED_TEXT) return;
    throw new PigError('expansion-too-large', `parameters and macros add more than ${MAX_ADDED_TEXT} characters`, {
      span,
      hint: 'look for a value or a macro that doubles at each step',
    });
  }

  /** Appends a part of `input` to `output` with its parameters replaced. Values are not searched again. */
  replace(input: MappedText, start: number, end: number, output: MappedText, report: Report = raise): void {
    let done = start;
    for (const match of input.text.slice(start, end).matchAll(REFERENCE)) {
      const at = start + match.index;
      output.copy(input, done, at);
      done = at + match[0].length;
      const span = input.span(at, done);
      const name = match[1] ?? match[2];
      if (name !== undefined && this.get(name) === undefined) {
        this.reportMissing(name, span, report);
        output.gaps.push(output.text.length);
      }
      const value = name === undefined ? '$' : (this.get(name) ?? name);
      this.charge(value.length, span);
      output.insert(value, span);
    }
    output.copy(input, done, end);
  }

  /** The end of the value in quotes or backticks at `start`, or undefined for a bare value. */
  static quotedValueEnd(input: MappedText, start: number): number | undefined {
    if (!matchAt(QUOTES, input.text, start)) return undefined;
    const end = quotedEnd(input.text, start);
    if (end >= 0) return end;
    throw new PigError('bad-parameter', "this parameter's value has no closing quote", {
      span: input.span(start, lineEnd(input.text, start)),
      hint: `add ${input.text[start]} at its end`,
    });
  }

  /** Sets a parameter from its value as written: bare, in quotes, or a command in backticks. */
  assign(name: string, input: MappedText, start: number, end: number, report?: Report): void {
    const quote = matchAt(QUOTES, input.text, start);
    const span = input.span(start, end);
    const value = new MappedText(span);
    this.replace(input, start + quote.length, end - quote.length, value, report);
    if (value.gaps.length > 0) {
      this.values.delete(name);
      this.missing.add(name);
    } else if (quote === '`') this.values.set(name, this.run(value.text, span));
    else this.values.set(name, quote ? value.text.replaceAll(`\\${quote}`, quote) : value.text);
  }

  /** Reads the files and then the single values, so that the latter win. */
  load({ params = [], paramFiles = [] }: Partial<ParameterOptions>): void {
    for (const name of paramFiles) {
      const text = this.host.readFile(name);
      if (text === undefined) {
        throw new PigError('missing-parameter-file', `the parameter file '${name}' does not exist`, {
          hint: 'a relative path starts at the current folder',
        });
      }
      this.loadFile({ name, text });
    }
    for (const text of params) this.readAssignment(MappedText.of({ name: '-param', text }), 0, () => text.length);
  }

  private loadFile(source: Source): void {
    const { text } = source;
    const input = MappedText.of(source);
    // As in Pig, a comment may follow a single word, but is a part of any other bare value.
    const bareEnd = (start: number): number =>
      start + (matchAt(/_*[a-z]\w*(?=[ \t]*#)/iy, text, start) || text.slice(start, lineEnd(text, start))).length;
    for (let at = 0; ; ) {
      at += matchAt(/[\s;]*/y, text, at).length;
      if (at >= text.length) return;
      at = text[at] === '#' ? lineEnd(text, at) : this.readAssignment(input, at, bareEnd);
    }
  }

  private readAssignment(input: MappedText, start: number, bareEnd: (start: number) => number): number {
    const head = matchAt(/\s*_*[a-z]\w*[ \t]*=[ \t]*/iy, input.text, start);
    if (!head) {
      const name = matchAt(PARAMETER_NAME, input.text, start);
      const isWhole = name !== '' && !matchAt(/\S/y, input.text, start + name.length);
      throw new PigError('bad-parameter', 'a parameter must be given as name=value', {
        span: input.span(start, lineEnd(input.text, start)),
        hint: isWhole
          ? `the '=' is missing: write ${name}=VALUE`
          : 'a name starts with a letter, and has only letters, digits and underscores',
      });
    }
    const from = start + head.length;
    const end = Parameters.quotedValueEnd(input, from) ?? from + input.text.slice(from, bareEnd(from)).trimEnd().length;
    this.assign(head.slice(0, head.indexOf('=')).trim(), input, from, end);
    return end;
  }

  private run(command: string, span: Span): string {
    refuseBoundText(command, span);
    // Pig starts the command with `exec`, so whatever follows a `;` never runs.
    const { status, stdout } = this.host.runCommand(`exec ${command}`);
    if (status === 0) return stdout.replaceAll('\r\n', '\n').trim();
    throw new PigError('parameter-command-failed', `the command \`${command}\` ended with exit code ${status}`, {
      span,
      hint: 'run it in a shell to see why',
    });
  }

  private reportMissing(name: string, span: Span, report: Report): void {
    if (this.missing.has(name)) return;
    const error = this.undefinedError(name, span);
    if (this.missing.size >= MAX_MISSING_PARAMETERS) throw error;
    report(error);
    this.missing.add(name);
  }

  private undefinedError(name: string, span: Span): PigError {
    const known = this.entries().map(([key]) => key);
    const near = closest(name, known);
    return new PigError('undefined-parameter', `the parameter '${name}' has no value`, {
      span,
      hint: near
        ? `did you mean '$${near}'?`
        : `pass -p ${name}=VALUE or add %default ${name} 'VALUE'; for a plain dollar sign, write \\$`,
    });
  }
}
