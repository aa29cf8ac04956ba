import { PigError } from '../../diagnostics/diagnostic.ts';
import type { Env } from '../machine.ts';
import type { Java } from './runtime.ts';

const DEFAULT_HEAP = '1000m';

/** Hadoop, Hive and the script languages reach into these by reflection. */
const OPENED = [
  'java.io',
  'java.lang',
  'java.lang.invoke',
  'java.lang.reflect',
  'java.math',
  'java.net',
  'java.nio',
  'java.text',
  'java.util',
  'java.util.concurrent',
  'java.util.concurrent.atomic',
  'java.util.regex',
  'sun.nio.ch',
];

function heapOf({ PIG_HEAPSIZE: size }: Env): string {
  if (!size) return DEFAULT_HEAP;
  if (/^[1-9]\d*[kmg]?$/i.test(size)) return /\d$/.test(size) ? `${size}m` : size;
  throw new PigError('bad-option', `PIG_HEAPSIZE is '${size}', which is not a size`, {
    hint: 'give it in megabytes, such as 2000',
  });
}

/** What goes between `java` and the class path. `PIG_OPTS` comes last, and so wins. */
export function jvmFlags({ version }: Java, env: Env): string[] {
  const own = (env.PIG_OPTS ?? '').split(/\s+/).filter(Boolean);
  return [
    '-XX:+IgnoreUnrecognizedVMOptions',
    // Each worker has a JVM, so one thread collects. Java refuses to start with two collectors.
    ...(own.some((flag) => /^-XX:\+Use\w+GC$/.test(flag)) ? [] : ['-XX:+UseSerialGC']),
    '-XX:-UsePerfData',
    // Without it, an exception in hot code loses the user's file and line.
    '-XX:-OmitStackTraceInFastThrow',
    // The heap's bound must not be under the user's starting size.
    ...(!env.PIG_HEAPSIZE && own.some((flag) => flag.startsWith('-Xms')) ? [] : [`-Xmx${heapOf(env)}`]),
    '-Dfile.encoding=UTF-8',
    '-Djava.awt.headless=true',
    '-Dlog4j.configuration=trotter/log4j.properties',
    ...(version > 8 ? OPENED.map((name) => `--add-opens=java.base/${name}=ALL-UNNAMED`) : []),
    // Hadoop 2 finds the Kerberos realm there.
    ...(version > 8 ? ['--add-exports=java.security.jgss/sun.security.krb5=ALL-UNNAMED'] : []),
    // Hadoop asks for the current Subject, which Java 23 gives only with this. Java 24 refuses both.
    ...(version === 23 ? ['-Djava.security.manager=allow'] : []),
    ...own,
  ];
}
