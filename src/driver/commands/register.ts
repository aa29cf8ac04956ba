import { PigError } from '../../diagnostics/diagnostic.ts';
import { expandGlob } from '../../fs/locations.ts';
import { located } from '../../plan/bind/context.ts';
import type { Command, Text } from '../../syntax/ast.ts';
import { languageNamed } from '../../udf/languages.ts';
import type { Registry } from '../../udf/registry.ts';
import type { Workspace } from '../workspace.ts';

function jarsAt(location: string, workspace: Workspace): string[] {
  try {
    const matches = [workspace.folder, workspace.start].map((base) => expandGlob(location, base));
    return matches.find((paths) => paths.length > 0) ?? [workspace.find(location) ?? []].flat();
  } catch (error) {
    // A jar in a Maven repository is as good as absent.
    if (error instanceof PigError) return [];
    throw error;
  }
}

/** An absent jar only warns, since old scripts register jars such as piggybank's, whose functions are built in. */
async function registerJars({ value, span }: Text, workspace: Workspace, registry: Registry): Promise<void> {
  const jars = jarsAt(value, workspace);
  registry.jars.push(...jars.filter((jar) => !registry.jars.includes(jar)));
  if (jars.length > 0) return;
  const message = `the jar '${value}' is not on this machine`;
  const hint = "Pig's own functions and piggybank's need no jar";
  await workspace.tell([{ severity: 'warning', code: 'jar-not-found', message, span, hint }]);
}

export async function runRegister(
  { path, language, namespace }: Extract<Command, { kind: 'register' }>,
  workspace: Workspace,
  registry: Registry,
): Promise<void> {
  if (language === undefined) return registerJars(path, workspace, registry);
  const read = await located(language.span, Promise.resolve(language.value).then(languageNamed));
  const file = workspace.find(path.value);
  if (file === undefined) throw new PigError('file-not-found', `'${path.value}' does not exist`, { span: path.span });
  for (const [name, entry] of await located(path.span, read(file, registry))) {
    registry.add(namespace === undefined ? name : `${namespace}.${name}`, entry);
  }
}
