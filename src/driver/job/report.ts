import type { Trouble } from '../../compile/stage.ts';
import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import type { Span } from '../../diagnostics/span.ts';

interface Entry {
  readonly span: Span | undefined;
  readonly trouble: Trouble;
}

/** The values that became null in a job, by their place in the script. */
export class TroubleReport {
  private readonly entries = new Map<string, Entry>();

  /** Adds the troubles of one stage. An input that two stages read has the same ones twice, so the larger count stands. */
  add(troubles: readonly Trouble[], sites: readonly Span[]): void {
    const ofStage = new Map<string, Entry>();
    for (const trouble of troubles) {
      const span: Span | undefined = sites[trouble.site];
      const key = `${span?.source.name} ${span?.start} ${trouble.message}`;
      const known = ofStage.get(key);
      if (known) known.trouble.count += trouble.count;
      else ofStage.set(key, { span, trouble: { ...trouble } });
    }
    for (const [key, entry] of ofStage) {
      if (entry.trouble.count > (this.entries.get(key)?.trouble.count ?? 0)) this.entries.set(key, entry);
    }
  }

  warnings(): Diagnostic[] {
    return [...this.entries.values()].map(({ span, trouble: { message, count, example } }) => ({
      severity: 'warning',
      code: 'became-null',
      message: `${message}, and became null ${count === 1 ? 'once' : `${count} times`}`,
      span,
      hint: example === undefined ? undefined : `the first such value is ${JSON.stringify(example)}`,
    }));
  }
}
