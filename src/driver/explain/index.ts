import { isFolder, writeText } from '../../fs/operations.ts';
import { join } from '../../fs/urls.ts';
import type { Command } from '../../syntax/ast.ts';
import { failingAs } from '../failure.ts';
import { explanationOf, type Subject } from './explanation.ts';
import { FORMATS } from './formats.ts';

export interface ExplainRequest extends Subject {
  readonly command: Extract<Command, { kind: 'explain' | 'illustrate' }>;
}

/** Shows the optimised plan of some outputs, and the stages that would run it. It reads no data. */
export async function explain(request: ExplainRequest): Promise<void> {
  const { command, workspace } = request;
  const { format, brief, out } = command;
  const lines = FORMATS[format](explanationOf(request), brief);
  if (out === undefined) {
    for (const line of lines) await workspace.print(line);
    return;
  }
  await failingAs('command', out.span, () => {
    const path = workspace.path(out.value, workspace.localFolder);
    const file = isFolder(path) ? join(path, `exec_plan-${Date.now()}.${format}`) : path;
    writeText(file, `${lines.join('\n')}\n`);
  });
}
