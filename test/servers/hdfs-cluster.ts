import assert from 'node:assert/strict';
import { type ChildProcess, execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { cacheFolder } from '../../src/hosts/java/cache.ts';
import { freePort, HOST, until } from './support.ts';

const VERSION = '3.3.6';
const QUICK_START = ['-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', '-XX:-UsePerfData', '-Xmx400m'];
const LOG_SETTINGS = `log4j.rootLogger=WARN, out
log4j.logger.org.apache.hadoop.hdfs.server.datanode.DataNode=INFO
log4j.logger.org.apache.hadoop.hdfs.server.datanode.DataNode.clienttrace=WARN
log4j.appender.out=org.apache.log4j.ConsoleAppender
log4j.appender.out.target=System.err
log4j.appender.out.layout=org.apache.log4j.SimpleLayout
`;

export const BLOCK_BYTES = 1 << 20;

export interface Hdfs {
  readonly port: number;
  readonly url: string;
  /** For `HADOOP_CONF_DIR`. */
  readonly conf: string;
  /** Of Hadoop 3, as an installation would have them. */
  readonly jars: readonly string[];
  /** Hadoop's own `hdfs dfs`. */
  dfs(...words: string[]): Promise<string>;
  dfsadmin(...words: string[]): Promise<string>;
  kill(server: 'NameNode' | 'DataNode'): Promise<void>;
  stop(): Promise<void>;
}

function hadoopJars(): string[] {
  const folder = join(dirname(cacheFolder(process.env)), 'trotter-ci/hadoop');
  const artifacts = [
    ...['api', 'runtime', 'minicluster'].map((part) => `org.apache.hadoop:hadoop-client-${part}:${VERSION}`),
    'ch.qos.reload4j:reload4j:1.2.18.3',
    'commons-logging:commons-logging:1.1.3',
    'org.slf4j:slf4j-api:1.7.36',
    'org.slf4j:slf4j-reload4j:1.7.36',
  ];
  mkdirSync(folder, { recursive: true });
  return artifacts.map((artifact) => {
    const jar = join(folder, `${artifact.split(':').slice(1).join('-')}.jar`);
    const words = ['-q', 'dependency:copy', `-Dartifact=${artifact}`, '-DoutputDirectory=.'];
    if (!existsSync(jar)) execFileSync('mvn', words, { cwd: folder });
    return jar;
  });
}

/** Writes files such as `core-site.xml` in a new folder. */
export function writeSite(folder: string, files: Record<string, Record<string, string | number>>): string {
  mkdirSync(folder, { recursive: true });
  for (const [file, settings] of Object.entries(files)) {
    const properties = Object.entries(settings).map(
      ([name, value]) => `<property><name>${name}</name><value>${value}</value></property>\n`,
    );
    writeFileSync(
      join(folder, file),
      `<?xml version="1.0"?>\n<configuration>\n${properties.join('')}</configuration>\n`,
    );
  }
  return folder;
}

/** A NameNode and a DataNode, each a process, with every port on loopback. */
export async function startHdfs(): Promise<Hdfs> {
  const jars = hadoopJars();
  const folder = mkdtempSync(join(tmpdir(), 'trotter-hdfs-'));
  const port = await freePort();
  const url = `hdfs://${HOST}:${port}`;
  const listeners = ['namenode.http-address', 'datanode.address', 'datanode.ipc.address', 'datanode.http.address'];
  const core = { 'fs.defaultFS': url };
  const hdfs = { 'dfs.replication': 1, 'dfs.blocksize': BLOCK_BYTES };
  const conf = writeSite(join(folder, 'client'), { 'core-site.xml': core, 'hdfs-site.xml': hdfs });
  const own = writeSite(join(folder, 'server'), {
    'core-site.xml': { ...core, 'hadoop.tmp.dir': folder, 'ipc.client.connect.retry.interval': 200 },
    'hdfs-site.xml': {
      ...hdfs,
      ...Object.fromEntries(listeners.map((name) => [`dfs.${name}`, `${HOST}:0`])),
      'dfs.datanode.hostname': HOST,
    },
  });
  writeFileSync(join(own, 'log4j.properties'), LOG_SETTINGS);
  const javaWords = (name: string, words: string[]): string[] => [
    ...QUICK_START,
    `-Djava.io.tmpdir=${folder}`,
    ...['-cp', [own, ...jars].join(delimiter), `org.apache.hadoop.${name}`, ...words],
  ];
  const tool = async (name: string, words: string[]): Promise<string> =>
    (await promisify(execFile)('java', javaWords(name, words), { timeout: 60_000 })).stdout;
  await tool('hdfs.server.namenode.NameNode', ['-format']);

  let log = '';
  const start = (name: string): ChildProcess => {
    const words = javaWords(`hdfs.server.${name.toLowerCase()}.${name}`, []);
    const child = spawn('java', words, { stdio: ['ignore', 'ignore', 'pipe'] });
    child.stderr.on('data', (text) => {
      log = (log + text).slice(-20_000);
    });
    process.once('exit', () => child.kill('SIGKILL'));
    return child;
  };
  const servers = { NameNode: start('NameNode'), DataNode: start('DataNode') };
  const hasEnded = (child: ChildProcess): boolean => child.exitCode !== null || child.signalCode !== null;
  const kill: Hdfs['kill'] = async (name) => {
    if (!hasEnded(servers[name]) && servers[name].kill('SIGKILL')) await once(servers[name], 'close');
  };
  const stop = async (): Promise<void> => {
    await Promise.all([kill('NameNode'), kill('DataNode')]);
    rmSync(folder, { recursive: true, force: true });
  };
  try {
    await until(() => {
      assert.ok(!Object.values(servers).some(hasEnded), log);
      return /Successfully sent block report/.test(log);
    }, 'HDFS');
  } catch (error) {
    await stop();
    throw error;
  }
  const dfs: Hdfs['dfs'] = (...words) => tool('fs.FsShell', words);
  return { port, url, conf, jars, dfs, dfsadmin: (...words) => tool('hdfs.tools.DFSAdmin', words), kill, stop };
}
