import { EXIT } from '../../src/shell/exit-codes.ts';
import type { Case } from '../../test/conformance/cases.mjs';
import { compare, compareSettings, complaintOf, type Difference, runPlainly, withRulesOff } from './compare.ts';
import type { Reference } from './reference.ts';

export interface Verdict {
  /** What the summary counts the script under. */
  readonly heading: string;
  /** Present when the script shows a fault. */
  readonly fault?: Difference;
}

const SAME: Verdict = { heading: 'same' };
/** Pig's rewrites of its MapReduce plan, which `-optimizer_off` leaves on. */
const PHYSICAL_RULES_OFF = ['pig.exec.nosecondarykey', 'pig.exec.nocombiner']
  .map((name) => `SET ${name} true;\n`)
  .join('');

function faulty(fault: Difference): Verdict {
  return { heading: `DIFFERENT (${fault.kind})`, fault };
}

export async function againstItself(testCase: Case): Promise<Verdict> {
  const plain = await runPlainly(testCase);
  const fault = await compareSettings(testCase, plain);
  if (fault) return faulty(fault);
  return plain.status === 0 ? SAME : { heading: `refused under every setting (${complaintOf(plain)})` };
}

export async function againstPig(testCase: Case, reference: Reference): Promise<Verdict> {
  const actual = await runPlainly(testCase);
  if (actual.status === EXIT.bug) return faulty({ kind: `crashes: ${complaintOf(actual)}`, detail: actual.stderr });
  const expected = await reference.run(testCase);
  if (expected.status === null) return { heading: 'Pig did not finish' };
  if (expected.status !== 0) return { heading: 'refused by Pig' };
  const fault = compare(expected, actual);
  if (fault === undefined) return SAME;
  const unoptimized = await reference.run(withRulesOff({ ...testCase, script: PHYSICAL_RULES_OFF + testCase.script }));
  if (unoptimized.status === 0 && !compare(unoptimized, actual)) return { heading: "same once Pig's rules are off" };
  return faulty(fault);
}
