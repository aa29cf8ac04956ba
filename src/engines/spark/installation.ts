import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { load } from '../../built.ts';
import { PigError } from '../../diagnostics/diagnostic.ts';
import { programOnPath } from '../../hosts/java/runtime.ts';
import { bytesIfAny, type Env } from '../../hosts/machine.ts';

export const INSTALL_SPARK = "set SPARK_HOME to Spark 3.5 or later, or run 'pip install pyspark'";

const isHome = (folder: string): boolean =>
  existsSync(join(folder, 'jars')) && existsSync(join(folder, 'bin/spark-submit'));

/** pip puts spark-submit among its programs, beside one that finds the rest. */
function homeBeside(submit: string, env: Env): string | undefined {
  const folder = dirname(realpathSync(submit));
  if (isHome(dirname(folder))) return dirname(folder);
  const { spawnSync } = load<typeof import('node:child_process')>('node:child_process');
  return spawnSync(join(folder, 'find_spark_home.py'), { env, encoding: 'utf8' }).stdout?.trim();
}

function sparkHomeIfAny(env: Env): string | undefined {
  const submit = env.SPARK_HOME ? undefined : programOnPath('spark-submit', env);
  const home = submit === undefined ? env.SPARK_HOME : homeBeside(submit, env);
  return home && isHome(home) ? home : undefined;
}

export function sparkHome(env: Env): string {
  const home = sparkHomeIfAny(env);
  if (home !== undefined) return home;
  const why = env.SPARK_HOME ? `SPARK_HOME (${env.SPARK_HOME}) holds none` : 'there is no spark-submit on PATH';
  throw new PigError('spark-not-found', `this needs Spark, and ${why}`, { hint: INSTALL_SPARK });
}

/** The master that the user or the site has set, if either has. */
export function configuredMaster(properties: ReadonlyMap<string, string>, env: Env): string | undefined {
  const given = properties.get('spark.master') || env.SPARK_MASTER;
  if (given) return given;
  const home = env.SPARK_CONF_DIR ? undefined : sparkHomeIfAny(env);
  const folder = env.SPARK_CONF_DIR || (home && join(home, 'conf'));
  const defaults = folder ? bytesIfAny(join(folder, 'spark-defaults.conf'))?.toString() : undefined;
  return /^[ \t]*spark\.master(?:[ \t]*[=:][ \t]*|[ \t]+)(\S+)/m.exec(defaults ?? '')?.[1];
}
