import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { siteDefaultFs } from '../../src/fs/hdfs/site.ts';

const root = mkdtempSync(join(tmpdir(), 'trotter-site-'));
after(() => rmSync(root, { recursive: true }));

const NONE = new Map<string, string>();
const property = (name: string, value: string): string =>
  `<property><name>${name}</name><value>${value}</value></property>`;

function site(name: string, body: string, file = 'core-site.xml'): string {
  const folder = join(root, name);
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(folder, file),
    `<configuration xmlns:xi="http://www.w3.org/2001/XInclude">${body}</configuration>`,
  );
  return folder;
}

test('properties come first, then PIG_CLASSPATH, HADOOP_CONF_DIR and HADOOP_HOME', () => {
  site('home/etc/hadoop', property('fs.default.name', 'home:9000'));
  const home = { HADOOP_HOME: join(root, 'home') };
  const conf = { ...home, HADOOP_CONF_DIR: site('conf', property('fs.defaultFS', '\n hdfs://conf ')) };
  const all = { ...conf, PIG_CLASSPATH: `/none.jar:${site('path', property('fs.defaultFS', 'hdfs://path'))}` };
  const found = [{}, home, conf, all].map((env) => siteDefaultFs(env, NONE));
  assert.deepEqual(found, [undefined, 'hdfs://home:9000', 'hdfs://conf', 'hdfs://path']);
  assert.equal(siteDefaultFs(all, new Map([['fs.default.name', 'local']])), 'file:///');
});

test('includes and variables count, and comments do not', () => {
  const include = (file: string): string => `<xi:include href="${file}"/>`;
  site('rich', property('node', 'nn') + include('core-site.xml'), 'more.xml');
  const own = property('fs.defaultFS', `hdfs://\${node}:\${env.PORT:-8020}`);
  const HADOOP_CONF_DIR = site('rich', `${include('more.xml')}${own}<!-- ${property('fs.defaultFS', 'old')} -->`);
  assert.equal(siteDefaultFs({ HADOOP_CONF_DIR }, NONE), 'hdfs://nn:8020');
  assert.equal(siteDefaultFs({ HADOOP_CONF_DIR, PORT: '1' }, NONE), 'hdfs://nn:1');
});

test('a broken file is named', () => {
  const HADOOP_CONF_DIR = site('broken', '<property>');
  assert.throws(() => siteDefaultFs({ HADOOP_CONF_DIR }, NONE), /broken\/core-site.xml' are not well-formed/);
});
