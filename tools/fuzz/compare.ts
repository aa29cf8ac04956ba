import { EXIT } from '../../src/shell/exit-codes.ts';
import { type Case, normalize, type Run } from '../../test/conformance/cases.mjs';
import { execute } from '../../test/conformance/in-process.ts';

const SHOWN_LINES = 6;
/** Pig names some functions' results with a counter, so no script can use the name. Trotter leaves most unnamed. */
const MADE_UP_NAME = /(?:\w+::)*org\.apache\.pig\.[\w.:]+_\d+(?:::\w+)*: /g;

export interface Difference {
  /** Stays the same while a sample is shrunk, so that one fault does not turn into another. */
  readonly kind: string;
  readonly detail: string;
}

/** Pig's help says `All`, but only `all` has an effect. */
export function withRulesOff(testCase: Case): Case {
  const args = { kind: 'args', target: '', text: '-optimizer_off\nall\n' } as const;
  return { ...testCase, sections: [...testCase.sections, args] };
}

export function runPlainly(testCase: Case): Promise<Run> {
  return execute(testCase, { threads: 1 });
}

function surplus(lines: readonly string[], others: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const line of others) counts.set(line, (counts.get(line) ?? 0) + 1);
  return lines.filter((line) => {
    const count = counts.get(line) ?? 0;
    counts.set(line, count - 1);
    return count <= 0;
  });
}

/** The first line of a run's error, without the names and numbers that shrinking changes. */
export function complaintOf({ status, stderr }: Run): string {
  const lines = stderr.split('\n');
  const line = lines.find((each) => /^error|Exception|ERROR \d+/.test(each)) ?? `exit status ${status}`;
  return line.replace(/^.*ERROR \d+: |<.*?> |'.*?'|\d+/g, '').slice(0, 120);
}

export function compare(expected: Run, actual: Run): Difference | undefined {
  if (actual.status !== expected.status || actual.status === EXIT.bug) {
    const failed = actual.status === 0 ? expected : actual;
    return { kind: `fails: ${complaintOf(failed)}`, detail: failed.stderr.trim() };
  }
  const [described, actuallyDescribed] = [expected, actual].map(({ stdout }) => stdout.replace(MADE_UP_NAME, ''));
  if (described !== actuallyDescribed) {
    return { kind: 'schema', detail: `expected ${described}actual   ${actuallyDescribed}` };
  }
  for (const path of new Set([...expected.stored.keys(), ...actual.stored.keys()])) {
    const [wanted, got] = [expected, actual].map(({ stored }) =>
      normalize(Buffer.from(stored.get(path) ?? '', 'latin1').toString(), path.endsWith('-ordered') ? ['ordered'] : []),
    );
    if (wanted.join('\n') === got.join('\n')) continue;
    const [missing, extra] = [surplus(wanted, got), surplus(got, wanted)];
    const isOrder = missing.length + extra.length === 0;
    const show = (label: string, lines: readonly string[]): string[] =>
      lines.slice(0, SHOWN_LINES).map((line) => `${path} ${label} ${JSON.stringify(line)}`);
    const detail = [...show('expected', isOrder ? wanted : missing), ...show('actual  ', isOrder ? got : extra)];
    return { kind: isOrder ? 'order' : 'rows', detail: detail.join('\n') };
  }
  return undefined;
}

/** Compares Trotter with itself: with the rules off and on, then on one thread and on several that spill. */
export async function compareSettings(testCase: Case, plain: Run): Promise<Difference | undefined> {
  const label = (name: string, difference?: Difference): Difference | undefined =>
    difference && { ...difference, kind: `${name}: ${difference.kind}` };
  return (
    label('rules on', compare(await runPlainly(withRulesOff(testCase)), plain)) ??
    label('threads', compare(plain, await execute(testCase, { threads: 2, memory: 2 ** 20, smallInput: 0 })))
  );
}
