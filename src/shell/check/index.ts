import { PigError } from '../../diagnostics/diagnostic.ts';
import { SealedWorkspace, scriptHost } from '../../driver/scripts.ts';
import { pause } from '../../driver/workspace.ts';
import { isFolder } from '../../fs/operations.ts';
import { localPath } from '../../fs/paths.ts';
import { ScriptReader } from '../../syntax/script.ts';
import { EXIT } from '../exit-codes.ts';
import type { CommandIo } from '../io.ts';
import type { Options } from '../options.ts';
import { examine, type Setting, type Verdict } from './examine.ts';
import { findScripts } from './files.ts';
import { reportOf, reportText } from './report.ts';

/** Whether `-check` gives a report, and not Pig's answer for one script. */
export function wantsReport({ action, execute, words, json }: Options, { cwd }: CommandIo): boolean {
  if (action !== 'check' || execute) return false;
  return json === true || words.length > 1 || words.some((word) => isFolder(localPath(word, cwd)));
}

/** Checks files and folders, prints the report, and returns the exit code. */
export async function runCheck(
  { words, params, paramFiles, json }: Options,
  { properties, secrets }: Pick<SealedWorkspace, 'properties' | 'secrets'>,
  io: CommandIo,
): Promise<number> {
  const { cwd, env, signal } = io;
  const setting: Setting = { cwd, env, signal, properties, params, paramFiles };
  // A bad parameter is a fault of the command line, and not of each script.
  new ScriptReader(scriptHost(new SealedWorkspace({ cwd, env, secrets, listener: () => {} }, cwd)), setting);
  const files = findScripts(words, cwd);
  if (files.length === 0) {
    throw new PigError('no-script', `there is no script in ${words.map((word) => `'${word}'`).join(' or ')}`, {
      hint: 'a folder is searched for *.pig, *.piglatin, *.macro and *.macros; name any other file outright',
    });
  }
  const verdicts: Verdict[] = [];
  for (const file of files) {
    await pause(signal);
    verdicts.push(await examine(file, setting));
  }
  const report = reportOf(verdicts);
  await io.stdout(Buffer.from(`${json ? JSON.stringify(report, undefined, 2) : reportText(report)}\n`));
  if (report.summary.needs > 0) return EXIT.script;
  return report.summary.unreadable > 0 ? EXIT.io : EXIT.success;
}
