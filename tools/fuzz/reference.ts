import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import type { Case, Run } from '../../test/conformance/cases.mjs';
import { PigHost } from '../reference-pig/host.ts';
import { installed } from '../reference-pig/places.ts';

const KEPT_ERROR_LINES = 4;

/** Apache Pig's answers. Each is kept on disk, so that a run after a fix needs no JVM. */
export class Reference {
  private readonly host = new PigHost();

  async run(testCase: Case): Promise<Run> {
    const key = createHash('sha256')
      .update(JSON.stringify([testCase.script, testCase.sections]))
      .digest('hex');
    const file = installed('answers', `${key}.json`);
    if (existsSync(file)) {
      const kept = JSON.parse(readFileSync(file, 'utf8'));
      return { ...kept, stored: new Map(kept.stored) };
    }
    const whole = await this.host.run(testCase);
    const errors = whole.stderr.split('\n').filter((line) => /Exception|ERROR/.test(line));
    const run = { ...whole, stderr: errors.slice(0, KEPT_ERROR_LINES).join('\n') };
    mkdirSync(installed('answers'), { recursive: true });
    const partial = `${file}.${process.pid}`;
    writeFileSync(partial, JSON.stringify({ ...run, stored: [...run.stored] }));
    renameSync(partial, file);
    return run;
  }

  close(): Promise<void> {
    return this.host.close();
  }
}
