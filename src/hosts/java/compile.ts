import { existsSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { hostFile, load } from '../../built.ts';
import { PigError } from '../../diagnostics/diagnostic.ts';
import type { Env } from '../machine.ts';
import { cacheFolder, withScratch, writeWhole } from './cache.ts';
import { jarOf } from './jar-file.ts';
import { fetchedJars } from './pins.ts';
import type { Java } from './runtime.ts';

const SHOWN_LINES = 20;
const QUICK_START = ['-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1'];
/** Goes in every host's jar. */
const LOG_SETTINGS = 'trotter/log4j.properties';

/** By their paths from `root`. */
function filesUnder(root: string, folder: string): [string, Buffer][] {
  return readdirSync(join(root, folder))
    .sort()
    .map((name) => join(folder, name))
    .flatMap((path): [string, Buffer][] =>
      statSync(join(root, path)).isDirectory() ? filesUnder(root, path) : [[path, readFileSync(join(root, path))]],
    );
}

function compilerWords({ program, compiler, version }: Java, env: Env): string[] {
  const level = ['-source', '8', '-target', '8'];
  if (compiler)
    return [compiler, ...QUICK_START.map((flag) => `-J${flag}`), ...(version > 8 ? ['--release', '8'] : level)];
  const jars = fetchedJars('compiler', env);
  if (jars) return [program, ...QUICK_START, '-jar', jars[0], ...level];
  throw new PigError('java-not-found', `this needs a Java compiler once, and there is none beside '${program}'`, {
    hint: "install a JDK, or run 'pig --fetch-jars compiler'",
  });
}

function runCompiler([program, ...words]: readonly string[], env: Env): void {
  const { spawnSync } = load<typeof import('node:child_process')>('node:child_process');
  const { status, stderr, error } = spawnSync(program, words, { env, encoding: 'utf8', maxBuffer: 1 << 26 });
  if (status === 0) return;
  const said = (stderr || String(error?.message ?? 'nothing')).trimEnd().split('\n').slice(0, SHOWN_LINES);
  throw new PigError('java-host-failed', "Trotter's Java host does not compile against the jars that were found", {
    hint: [...said, "if they are from PIG_HOME, unset it and run 'pig --fetch-jars'"].join('\n'),
  });
}

/** The jar of some folders of hosts/java, such as `trotter/wire`. It is compiled on first use, and then kept. */
export function compiledJar(java: Java, folders: readonly string[], classPath: readonly string[], env: Env): string {
  const root = hostFile('java');
  const sources = new Map(folders.flatMap((folder) => filesUnder(root, folder)));
  sources.set(LOG_SETTINGS, readFileSync(join(root, LOG_SETTINGS)));
  const hash = load<typeof import('node:crypto')>('node:crypto').createHash('sha256');
  for (const [path, content] of sources) hash.update(`${path}\0`).update(content);
  hash.update(classPath.map((path) => basename(path)).join('\0'));
  const folder = join(cacheFolder(env), 'hosts');
  const jar = join(folder, `trotter-${hash.digest('hex').slice(0, 20)}.jar`);
  if (existsSync(jar)) return jar;
  withScratch(folder, (scratch) => {
    const classes = join(scratch, 'classes');
    mkdirSync(classes);
    const code = [...sources.keys()].filter((path) => path.endsWith('.java'));
    const options = ['-nowarn', '-proc:none', '-g', '-encoding', 'UTF-8', '-d', classes];
    const against = ['-cp', [classes, ...classPath].join(delimiter)];
    runCompiler([...compilerWords(java, env), ...options, ...against, ...code.map((path) => join(root, path))], env);
    const resources = [...sources].filter(([path]) => !code.includes(path));
    writeWhole(jar, jarOf(new Map([...resources, ...filesUnder(classes, '')])));
  });
  return jar;
}
