// Rewrites hosts/java/jars.tsv from the list below. It needs mvn. Run it with `npm run pin-jars`.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { JAR_SETS, type JarSet, pinsFile } from '../src/hosts/java/pins.ts';

const HADOOP_PARTS = ['common', 'annotations', 'auth', 'hdfs-client', 'yarn-api'];
const MAPREDUCE_PARTS = ['core', 'common', 'jobclient'];

/** As `group:artifact:version`. Nothing comes transitively, since most of Hadoop's needs are its servers'. */
const JARS: Readonly<Record<JarSet, readonly string[]>> = {
  core: [
    'org.apache.pig:pig:0.18.0',
    'org.apache.pig:piggybank:0.17.0',
    ...HADOOP_PARTS.map((part) => `org.apache.hadoop:hadoop-${part}:2.10.2`),
    ...MAPREDUCE_PARTS.map((part) => `org.apache.hadoop:hadoop-mapreduce-client-${part}:2.10.2`),
    'ch.qos.reload4j:reload4j:1.2.18.3',
    'com.fasterxml.woodstox:woodstox-core:5.3.0',
    'com.google.code.gson:gson:2.2.4',
    'com.google.guava:guava:11.0.2',
    'com.google.protobuf:protobuf-java:2.5.0',
    'com.googlecode.json-simple:json-simple:1.1',
    'com.sun.jersey:jersey-core:1.9',
    'com.thoughtworks.paranamer:paranamer:2.3',
    'commons-cli:commons-cli:1.5.0',
    'commons-codec:commons-codec:1.15',
    'commons-collections:commons-collections:3.2.2',
    'commons-configuration:commons-configuration:1.6',
    'commons-io:commons-io:2.5',
    'commons-lang:commons-lang:2.6',
    'commons-logging:commons-logging:1.1.3',
    'dk.brics.automaton:automaton:1.11-8',
    'javax.servlet:servlet-api:2.5',
    'jline:jline:2.11',
    'joda-time:joda-time:2.14.0',
    'org.antlr:antlr-runtime:3.4',
    'org.apache.avro:avro:1.7.7',
    'org.apache.commons:commons-compress:1.4.1',
    'org.apache.commons:commons-lang3:3.4',
    'org.apache.commons:commons-math3:3.1.1',
    'org.apache.htrace:htrace-core4:4.1.0-incubating',
    'org.apache.httpcomponents:httpclient:4.5.13',
    'org.apache.httpcomponents:httpcore:4.4.13',
    'org.codehaus.jackson:jackson-core-asl:1.9.13',
    'org.codehaus.jackson:jackson-mapper-asl:1.9.13',
    'org.codehaus.woodstox:stax2-api:4.2.1',
    'org.slf4j:slf4j-api:1.7.36',
    'org.slf4j:slf4j-reload4j:1.7.36',
    'org.xerial.snappy:snappy-java:1.1.10.5',
    'xmlenc:xmlenc:0.52',
  ],
  jython: ['org.python:jython-standalone:2.7.4'],
  jruby: ['org.jruby:jruby-complete:9.4.12.1'],
  groovy: ['org.codehaus.groovy:groovy-all:2.4.21'],
  orc: [
    'org.apache.hive:hive-exec:3.1.3',
    'com.esotericsoftware:kryo-shaded:3.0.3',
    'com.esotericsoftware:minlog:1.3.0',
    'org.threeten:threeten-extra:1.5.0',
  ],
  // The last release that runs on Java 8.
  compiler: ['org.eclipse.jdt:ecj:3.26.0'],
};

function repositoryPath(coordinates: string): string {
  const [group, artifact, version] = coordinates.split(':');
  return `${group.replaceAll('.', '/')}/${artifact}/${version}/${artifact}-${version}.jar`;
}

function dependency(coordinates: string): string {
  const [group, artifact, version] = coordinates.split(':');
  const nothingElse = '<exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>';
  const names = `<groupId>${group}</groupId><artifactId>${artifact}</artifactId><version>${version}</version>`;
  return `<dependency>${names}${nothingElse}</dependency>`;
}

function row(set: JarSet, coordinates: string, folder: string): string {
  const path = repositoryPath(coordinates);
  const bytes = readFileSync(join(folder, basename(path)));
  return `${set}\t${path}\t${bytes.length}\t${createHash('sha256').update(bytes).digest('hex')}\n`;
}

const scratch = mkdtempSync(join(tmpdir(), 'pin-jars-'));
try {
  const pom = join(scratch, 'pom.xml');
  const project = '<groupId>trotter</groupId><artifactId>pins</artifactId><version>1</version>';
  const dependencies = `<dependencies>${Object.values(JARS).flat().map(dependency).join('')}</dependencies>`;
  writeFileSync(pom, `<project><modelVersion>4.0.0</modelVersion>${project}${dependencies}</project>`);
  const goal = ['dependency:copy-dependencies', `-DoutputDirectory=${scratch}`];
  execFileSync('mvn', ['-B', '-q', '--strict-checksums', '-f', pom, ...goal], { stdio: 'inherit' });
  const rows = JAR_SETS.flatMap((set) => JARS[set].map((coordinates) => row(set, coordinates, scratch)));
  writeFileSync(pinsFile(), `# Made by tools/pin-jars.ts: set, path, size and SHA-256.\n${rows.join('')}`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
