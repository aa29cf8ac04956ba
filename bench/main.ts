// `npm run bench`. README.md has the options.
import { mkdirSync, writeFileSync } from 'node:fs';
import { cpus, totalmem } from 'node:os';
import { contest, type JobResult } from './contest.ts';
import { formatJobs } from './formats.ts';
import { jobsOf } from './job.ts';
import { type Options, parseOptions } from './options.ts';
import { cached } from './places.ts';
import { describeStartUp, Report } from './report.ts';
import { measureStartUp, type StartUp } from './start-up.ts';
import { codeJobs } from './users-code.ts';

function runJobs(options: Options): JobResult[] {
  const jobs = options.suites
    .flatMap((suite) => (suite === 'formats' ? formatJobs() : suite === 'code' ? codeJobs() : jobsOf(suite)))
    .filter((job) => options.only.test(job.id));
  if (jobs.length === 0) throw new Error(`no job matches ${options.only}`);
  const report = new Report(options.peers);
  console.log(report.header());
  const results = jobs.map((job) => {
    const result = contest(job, options);
    console.log(report.row(result));
    for (const [engine, problem] of Object.entries(result.problems)) {
      console.error(`${engine} failed ${problem}`);
      process.exitCode = 1;
    }
    return result;
  });
  for (const suite of options.suites) {
    const ofSuite = results.filter((result) => result.job.startsWith(`${suite}/`));
    if (ofSuite.length > 0 && ofSuite.length < results.length) console.log(report.means(suite, ofSuite));
  }
  console.log(report.means('all', results));
  return results;
}

function save(options: Options, jobs: readonly JobResult[], startUp: StartUp): string {
  const date = new Date().toISOString();
  const machine = { cpu: cpus()[0]?.model, cores: cpus().length, memory: totalmem(), node: process.version };
  const results = { date, machine, options: { ...options, only: options.only.source }, startUp, jobs };
  const file = cached('results', `${date.replaceAll(':', '-')}.json`);
  mkdirSync(cached('results'), { recursive: true });
  writeFileSync(file, `${JSON.stringify(results, null, 2)}\n`);
  return file;
}

try {
  const options = parseOptions(process.argv.slice(2));
  const jobs = runJobs(options);
  const startUp = measureStartUp();
  console.log(`\n${describeStartUp(startUp)}\nResults: ${save(options, jobs, startUp)}`);
} catch (error) {
  console.error(`bench: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
