import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Diagnostic, PigError } from '../../diagnostics/diagnostic.ts';
import type { Span } from '../../diagnostics/span.ts';
import { expandGlob } from '../../fs/locations.ts';
import { isFolder } from '../../fs/operations.ts';
import { isRemote } from '../../fs/urls.ts';
import { classPathEntries, jarsIn } from '../../hosts/java/installed-pig.ts';
import { located } from '../../plan/bind/context.ts';
import type { Command } from '../../syntax/ast.ts';
import { listenToModules } from '../../udf/javascript/containment.ts';
import { languageNamed } from '../../udf/languages.ts';
import type { Registry } from '../../udf/registry.ts';
import type { Workspace } from '../workspace.ts';

const NEED_NO_JAR = "Pig's own functions and piggybank's need no jar";
const IVY = /^ivy:\/\/([^?]*)/i;

/** The files and folders that a path or a glob names. As in Pig, the folders of PIG_CLASSPATH are searched too. */
function matchesOf(location: string, workspace: Workspace): string[] {
  try {
    const bases = [workspace.localFolder, workspace.start, ...classPathOf(workspace).filter(isFolder)];
    const matches = bases.map((base) => expandGlob(location, base));
    return matches.find((paths) => paths.length > 0) ?? [workspace.find(location) ?? []].flat();
  } catch (error) {
    // A jar in a Maven repository is as good as absent.
    if (error instanceof PigError) return [];
    throw error;
  }
}

function classPathOf({ env, start }: Workspace): string[] {
  return classPathEntries(env.PIG_CLASSPATH ?? '', start).filter((path) => existsSync(path));
}

function addJars(paths: readonly string[], { jars }: Registry): void {
  const known = new Set(jars);
  for (const path of new Set(paths)) if (!known.has(path)) jars.push(path);
}

function absentJar(location: string, span: Span | undefined): Diagnostic {
  const message = `the jar '${location}' is not on this machine`;
  const artifact = IVY.exec(location)?.[1];
  const hint = artifact
    ? `ivy:// is not resolved: get the jar with 'mvn dependency:copy -Dartifact=${artifact}', and register its file`
    : NEED_NO_JAR;
  return { severity: 'warning', code: 'jar-not-found', message, span, hint };
}

/** Copies of the jars that a URL names. Says why if there are none. */
async function fetchJars(url: string, workspace: Workspace, span: Span | undefined): Promise<string[]> {
  try {
    const paths = expandGlob(url, workspace.start).map((one) => workspace.remotes.onThisMachine(one));
    if (paths.length === 0) throw new PigError('file-not-found', `'${url}' does not exist`);
    return paths;
  } catch (error) {
    if (!(error instanceof PigError)) throw error;
    const message = `a jar was left out: ${error.message}`;
    await workspace.tell([{ severity: 'warning', code: 'jar-not-found', message, span, hint: NEED_NO_JAR }]);
    return [];
  }
}

/** An absent jar only warns, since old scripts register jars such as piggybank's, whose functions are built in. */
async function registerJars(location: string, workspace: Workspace, registry: Registry, span?: Span): Promise<void> {
  const paths = isRemote(location) ? await fetchJars(location, workspace, span) : matchesOf(location, workspace);
  if (paths.length === 0 && !isRemote(location)) await workspace.tell([absentJar(location, span)]);
  // A folder may hold classes, or jars.
  addJars(
    paths.flatMap((path) => [path, ...jarsIn(path)]),
    registry,
  );
}

/** The jars that the environment and the command line name. They come before the script's own. */
export async function registerStartingJars(workspace: Workspace, registry: Registry): Promise<void> {
  const listed = (property: string, separator: RegExp): string[] =>
    (workspace.properties.get(property) ?? '').split(separator).map((location) => location.trim());
  addJars(classPathOf(workspace), registry);
  const locations = [
    ...listed('tmpjars', /,/),
    // A colon before two slashes or a port belongs to a URL.
    ...listed('pig.additional.jars', /,|:(?!\/\/|\d+\/)/),
    ...listed('pig.additional.jars.uris', /,/),
  ];
  for (const location of locations.filter(Boolean)) await registerJars(location, workspace, registry);
}

export async function runRegister(
  { path, language, namespace }: Extract<Command, { kind: 'register' }>,
  workspace: Workspace,
  registry: Registry,
): Promise<void> {
  listenToModules(
    registry.session,
    (text) => void workspace.report({ kind: 'log', text: workspace.secrets.hide(text) }),
  );
  if (language === undefined) return registerJars(path.value, workspace, registry, path.span);
  const read = await located(language.span, Promise.resolve(language.value).then(languageNamed));
  const onClassPath = classPathOf(workspace).map((folder) => join(folder, path.value));
  const file = workspace.find(path.value) ?? onClassPath.find((candidate) => existsSync(candidate));
  if (file === undefined) throw new PigError('file-not-found', `'${path.value}' does not exist`, { span: path.span });
  for (const [name, entry] of await located(path.span, read(workspace.remotes.onThisMachine(file), registry))) {
    registry.add(namespace === undefined ? name : `${namespace}.${name}`, entry);
  }
}
