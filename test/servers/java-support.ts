import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { installedPig } from '../../src/hosts/java/installed-pig.ts';
import { fetchedJars } from '../../src/hosts/java/pins.ts';

function newFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'trotter-java-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Compiles sources, by their paths, against Pig's jars. Gives the folder of the classes. */
export function compileJava(sources: Record<string, string>): string {
  const jars = installedPig(process.env) ?? fetchedJars('core', process.env);
  if (jars === undefined) throw new Error("Pig's jars are missing: run 'pig --fetch-jars', or set PIG_HOME");
  const folder = newFolder();
  for (const [path, text] of Object.entries(sources)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  const options = ['--release', '8', '-proc:none', '-encoding', 'UTF-8', '-cp', jars.join(delimiter), '-d', 'classes'];
  execFileSync('javac', [...options, ...Object.keys(sources)], { cwd: folder, stdio: 'pipe' });
  return join(folder, 'classes');
}

export function jarOf(classes: string): string {
  const jar = join(newFolder(), 'udfs.jar');
  execFileSync('jar', ['cf', jar, '-C', classes, '.']);
  return jar;
}

/** Takes `group:artifact:version`. */
export function mavenJar(artifact: string): string {
  const folder = newFolder();
  execFileSync('mvn', ['-q', 'dependency:copy', `-Dartifact=${artifact}`, '-DoutputDirectory=.'], { cwd: folder });
  return join(folder, `${artifact.split(':').slice(1).join('-')}.jar`);
}
