import { existsSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import type { Env } from '../machine.ts';

const SITE_FILES = ['core-site.xml', 'hdfs-site.xml'];

/** The folders that hold the site's Hadoop settings, in the order of Apache Pig's class path. */
export function siteFolders(env: Env): string[] {
  const homes = [env.HADOOP_HOME, env.HADOOP_PREFIX].flatMap((home) => home || []);
  const hadoops = env.HADOOP_CONF_DIR
    ? [env.HADOOP_CONF_DIR]
    : homes.flatMap((home) => [join(home, 'etc/hadoop'), join(home, 'conf')]);
  const folders = [...(env.PIG_CLASSPATH ?? '').split(delimiter).filter(Boolean), ...hadoops];
  return [...new Set(folders.map((folder) => resolve(folder)))].filter((folder) =>
    SITE_FILES.some((name) => existsSync(join(folder, name))),
  );
}
