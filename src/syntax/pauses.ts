import type { Diagnostic, PigError } from '../diagnostics/diagnostic.ts';
import type { Span } from '../diagnostics/span.ts';
import type { Statement } from './ast.ts';
import type { Cursor } from './cursor.ts';

/** A statement that cannot be read until those before it have run. */
export interface Pause {
  readonly cursor: Cursor;
  /** What is wrong with it now. */
  readonly error: Diagnostic;
}

const FILE_MAKERS = ['cd', 'cp', 'mv', 'copyFromLocal', 'copyToLocal'];

function mayMakeFiles(statement: Statement): boolean {
  if (statement.kind === 'file') return FILE_MAKERS.includes(statement.command);
  return ['sh', 'fs', 'run', 'exec'].includes(statement.kind);
}

/** Whether earlier commands may yet make the file or define the macro that is missing in the statement at `start`. */
export function mayBeSupplied({ diagnostic }: PigError, start: Span, earlier: readonly Statement[]): boolean {
  const { code, span } = diagnostic;
  if (span?.source !== start.source || span.start < start.start) return false;
  if (code === 'missing-import') return earlier.some(mayMakeFiles);
  return code === 'unknown-macro' && earlier.some(({ kind }) => kind === 'run');
}
