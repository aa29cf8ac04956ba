// The `code` suite: one job, with its arithmetic written inline and in each language.
import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { installed } from '../tools/reference-pig/places.ts';
import { type Job, jobsOf } from './job.ts';
import { benchFile, cached } from './places.ts';

const CALLED = 'rows = FOREACH sales GENERATE region, f.scale(price, quantity) AS scaled;';

/** Compiles against the reference Pig's jars. */
function javaJar(): string {
  const [classes, jar] = [cached('code', 'classes'), cached('code', 'scale.jar')];
  mkdirSync(classes, { recursive: true });
  execFileSync('javac', ['--release', '8', '-cp', installed('lib', '*'), '-d', classes, benchFile('code/Scale.java')]);
  execFileSync('jar', ['cf', jar, '-C', classes, '.']);
  return jar;
}

const registered = (file: string, language: string): string =>
  `REGISTER '${benchFile(`code/${file}`)}' USING ${language} AS f;\n${CALLED}`;

export function codeJobs(): Job[] {
  const ways: Readonly<Record<string, string>> = {
    inline: 'rows = FOREACH sales GENERATE region, price * quantity + 1 AS scaled;',
    javascript: registered('scale.js', 'javascript'),
    python: registered('scale.py', 'streaming_python'),
    jython: registered('scale.py', 'jython'),
    java: `REGISTER '${javaJar()}';\n${CALLED.replace('f.scale', 'Scale')}`,
    stream: `some = FOREACH sales GENERATE region, price * quantity + 1;
rows = STREAM some THROUGH \`cat\` AS (region:chararray, scaled:double);`,
  };
  const [model] = jobsOf('core').filter((job) => job.id === 'core/few_groups');
  return Object.entries(ways).map(([name, rows]) => ({
    ...model,
    id: `code/${name}`,
    sql: 'SELECT region, sum(price * quantity + 1) FROM sales GROUP BY region',
    pig: `sales = LOAD $sales;
${rows}
totals = FOREACH (GROUP rows BY region) GENERATE group, SUM(rows.scaled);
STORE totals INTO 'out1';
`,
  }));
}
