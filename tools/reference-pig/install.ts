import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { installed, JVM_OPTIONS, source } from './places.ts';

const PIG_VERSIONS = ['0.18.0', '0.17.0'];
const PIG_OPTIONS = [
  '-Dmapreduce.client.completion.pollinterval=20',
  '-Dpig.jobcontrol.sleep=20',
  '-Dpig.logfile=/dev/null',
];

/** Standard output is kept for the command that the set-up prints. */
function succeeds(program: string, args: readonly string[]): boolean {
  return spawnSync(program, args, { stdio: ['ignore', process.stderr, process.stderr] }).status === 0;
}

function linkJava(home: string): void {
  const { stderr } = spawnSync(join(home, 'bin', 'javac'), ['-version'], { encoding: 'utf8' });
  if (!stderr?.includes('javac 1.8')) throw new Error(`${home} is not the home of a Java 8 JDK`);
  rmSync(installed('java'), { force: true });
  symlinkSync(resolve(home), installed('java'));
}

function fetchJava(): string {
  const home = installed('conda');
  if (succeeds('micromamba', ['create', '--yes', '--quiet', '--prefix', home, '-c', 'conda-forge', 'openjdk=8'])) {
    return home;
  }
  throw new Error('could not install Java 8: put micromamba on the PATH, or name a JDK with --java-home');
}

function fetchJars(): void {
  const partial = installed('lib.partial');
  for (const version of PIG_VERSIONS) {
    rmSync(partial, { recursive: true, force: true });
    const settings = [`-Dpig.version=${version}`, `-DoutputDirectory=${partial}`];
    if (succeeds('mvn', ['-B', '-q', '-f', source('pom.xml'), ...settings, 'dependency:copy-dependencies'])) {
      renameSync(partial, installed('lib'));
      return;
    }
  }
  throw new Error(`could not fetch Apache Pig ${PIG_VERSIONS.join(' or ')}: check that mvn is on the PATH and works`);
}

function compileHost(): void {
  const folder = source('host/src');
  const files = readdirSync(folder).map((name) => join(folder, name));
  mkdirSync(installed('host'), { recursive: true });
  // The manifests of Pig's dependencies name jars that were never published, which is all that `path` would report.
  const options = ['-Xlint:all,-path', '-Werror', '-proc:none', '-cp', installed('lib', '*'), '-d', installed('host')];
  if (!succeeds(installed('java', 'bin', 'javac'), [...options, ...files]))
    throw new Error('could not compile the host');
}

function writeCommand(): void {
  const java = `"$here/java/bin/java" ${JVM_OPTIONS.join(' ')} -cp "$here/lib/*"`;
  const script = `#!/bin/sh\nhere=$(dirname "$0")\nexec ${java} org.apache.pig.Main ${PIG_OPTIONS.join(' ')} "$@"\n`;
  writeFileSync(installed('pig'), script, { mode: 0o755 });
}

/** Fetches what is missing, and returns the command that starts Apache Pig. */
export function install(javaHome: string | undefined): string {
  mkdirSync(installed(), { recursive: true });
  if (javaHome !== undefined || !existsSync(installed('java'))) linkJava(javaHome ?? fetchJava());
  if (!existsSync(installed('lib'))) fetchJars();
  compileHost();
  writeCommand();
  return installed('pig');
}
