// `npm run record -- [--only REGEXP] [--check] FILE.cases...` fills in Apache Pig's results, using one JVM.
import { parseArgs } from 'node:util';
import { judge, parse, record, write } from '../../test/conformance/cases.mjs';
import { PigHost } from './host.ts';

const { values: options, positionals: files } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string', default: '' }, check: { type: 'boolean', default: false } },
});
const pattern = new RegExp(options.only);
const host = new PigHost();
let [passed, failed] = [0, 0];
for (const file of files) {
  const suite = parse(file);
  for (const testCase of suite.cases.filter(({ id, flags }) => pattern.test(id) && !flags.includes('by-design'))) {
    const run = await host.run(testCase);
    if (!options.check && run.status !== null) record(testCase, run);
    const problem = judge(testCase, run);
    if (problem === undefined) passed++;
    else {
      failed++;
      console.log(`FAIL ${testCase.id}: ${problem}`);
    }
  }
  if (!options.check) write(file, suite);
}
await host.close();
console.log(`${passed} ${options.check ? 'confirmed' : 'recorded'}, ${failed} failed`);
process.exitCode = passed > 0 && failed === 0 ? 0 : 1;
