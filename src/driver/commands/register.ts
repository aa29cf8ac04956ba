import { type Diagnostic, PigError } from '../../diagnostics/diagnostic.ts';
import { expandGlob } from '../../fs/locations.ts';
import type { Command } from '../../syntax/ast.ts';
import type { Workspace } from '../workspace.ts';

function isPresent(location: string, workspace: Workspace): boolean {
  try {
    const matches = (base: string): boolean => expandGlob(location, base).length > 0;
    return [workspace.folder, workspace.start].some(matches) || workspace.find(location) !== undefined;
  } catch (error) {
    // A jar in HDFS or in a Maven repository is as good as absent.
    if (error instanceof PigError) return false;
    throw error;
  }
}

/** An absent jar only warns, since old scripts register jars such as piggybank's, whose functions are built in. */
export async function runRegister(
  { path, language }: Extract<Command, { kind: 'register' }>,
  workspace: Workspace,
): Promise<void> {
  if (language !== undefined) {
    throw new PigError('not-supported', `functions written in ${language.value} are not supported yet`, {
      span: language.span,
    });
  }
  if (isPresent(path.value, workspace)) return;
  const diagnostic: Diagnostic = {
    severity: 'warning',
    code: 'jar-not-found',
    message: `the jar '${path.value}' is not on this machine`,
    span: path.span,
    hint: "Pig's own functions and piggybank's need no jar",
  };
  await workspace.tell([diagnostic]);
}
