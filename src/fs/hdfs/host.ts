import { existsSync } from 'node:fs';
import { delimiter } from 'node:path';
import { PigError } from '../../diagnostics/diagnostic.ts';
import type { Host } from '../../hosts/channel.ts';
import { compiledJar } from '../../hosts/java/compile.ts';
import { jvmFlags } from '../../hosts/java/flags.ts';
import { installedHadoop, installedPig } from '../../hosts/java/installed-pig.ts';
import { fetchedJars } from '../../hosts/java/pins.ts';
import { findJava, INSTALL_JAVA } from '../../hosts/java/runtime.ts';
import { siteFolders } from '../../hosts/java/site-folders.ts';
import type { Env } from '../../hosts/machine.ts';

/** The properties do not change the host, which gets them in the request `configure`. */
export interface HdfsSetting {
  readonly session: number;
  readonly cwd: string;
  readonly env: Env;
  readonly properties?: ReadonlyMap<string, string>;
}

function hadoopJars(env: Env): string[] {
  const jars = installedHadoop(env) ?? fetchedJars('core', env) ?? installedPig(env);
  if (jars !== undefined) return jars.filter((path) => existsSync(path));
  throw new PigError('jars-not-found', "HDFS needs the jars of Hadoop's client, which are not on this machine", {
    hint: "run 'pig --fetch-jars' to get them from Maven Central, or set HADOOP_HOME to a Hadoop",
  });
}

/** The JVM that holds Hadoop's own client. Throws if Java or the jars are missing. */
export function hdfsHost({ session, cwd, env }: HdfsSetting): Host {
  const java = findJava(env);
  const jars = hadoopJars(env);
  const own = compiledJar(java, ['trotter/wire', 'trotter/site', 'trotter/hdfs'], jars, env);
  const files = [...new Set([own, ...siteFolders(env), ...jars])];
  const words = [java.program, ...jvmFlags(java, env), '-cp', files.join(delimiter), 'trotter.hdfs.Main'];
  return { name: 'Java', missing: INSTALL_JAVA, session, cwd, env, words, files };
}
