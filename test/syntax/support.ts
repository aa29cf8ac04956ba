import assert from 'node:assert/strict';
import type { Diagnostic } from '../../src/diagnostics/diagnostic.ts';
import type { Span } from '../../src/diagnostics/span.ts';
import type { Expression, Operator, Statement } from '../../src/syntax/ast.ts';
import { type Script, type ScriptHost, type ScriptOptions, ScriptReader } from '../../src/syntax/script.ts';

export type Files = Readonly<Record<string, string>>;

/** Starts no process: a command "prints" its own text without quotes or escapes, and only `false` fails. */
export function fakeHost(files: Files = {}): ScriptHost {
  return {
    readFile: (path) => new Map(Object.entries(files)).get(path),
    runCommand: (command) => ({
      status: command === 'exec false' ? 1 : 0,
      stdout: ` <${command.replaceAll(/['\\]/g, '')}>\n`,
    }),
  };
}

export function read(text: string, options?: ScriptOptions, files?: Files): Script {
  return new ScriptReader(fakeHost(files), options).read({ name: 'job.pig', text });
}

export function statements(text: string, options?: ScriptOptions, files?: Files): readonly Statement[] {
  const script = read(text, options, files);
  assert.deepEqual(script.errors, []);
  return script.statements;
}

export function firstError(text: string, files?: Files): Diagnostic {
  return read(text, {}, files).errors[0] ?? assert.fail(`no error in: ${text}`);
}

export function operator(text: string): Operator {
  const [statement] = statements(`r = ${text};`);
  assert.ok(statement?.kind === 'assign');
  return statement.operator;
}

export function expression(text: string): Expression {
  const filter = operator(`FILTER a BY f(${text})`);
  assert.ok(filter.kind === 'filter' && filter.condition.kind === 'call');
  return filter.condition.args[0] ?? assert.fail();
}

export function textOf(span: Span | undefined): string | undefined {
  return span?.source.text.slice(span.start, span.end);
}

/** A tree on one line, without its spans and whatever is absent, false or empty. */
export function outline(node: unknown): string {
  if (Array.isArray(node)) return `[${node.map(outline).join(' ')}]`;
  if (typeof node !== 'object' || node === null) return String(node);
  const { kind, span: _, ...rest } = node as Record<string, unknown>;
  const parts = Object.entries(rest)
    .filter(([key, value]) => key !== 'inherited' && value !== undefined && value !== false)
    .map(([key, value]) => (value === true && key !== 'value' ? key : outline(value)))
    .filter((part) => part !== '[]');
  if (parts.length === 0) return String(kind);
  if (kind === 'name' || kind === 'alias' || (kind === undefined && parts.length === 1)) return parts.join(' ');
  return `(${[...(kind ? [kind] : []), ...parts].join(' ')})`;
}
