import type { Diagnostic, PigError } from '../../diagnostics/diagnostic.ts';

const UNUSED = 'this is only a warning, since no output uses the statement';

/** A damaged file is one mistake, however many LOADs meet it. `told` holds the messages given so far. */
function withoutRepeats(errors: Iterable<PigError>, told: Set<string>): Diagnostic[] {
  return [...errors]
    .flatMap(({ diagnostics }) => diagnostics)
    .filter(({ code, message }) => code !== 'bad-schema-file' || (!told.has(message) && told.add(message)));
}

/** As in Pig, a mistake in a statement matters only once an output needs its alias. This keeps them until then. */
export class Mistakes {
  private readonly behind = new Map<string, readonly PigError[]>();
  private readonly unused = new Set<PigError>();
  private readonly used = new Set<PigError>();
  private readonly told = new Set<string>();

  /** The mistakes in the statements that these aliases come from. */
  of(aliases: Iterable<string>): PigError[] {
    return [...new Set([...aliases].flatMap((alias) => this.behind.get(alias) ?? []))];
  }

  keep(alias: string, errors: readonly PigError[]): void {
    this.behind.set(alias, errors);
    for (const error of errors) if (!this.used.has(error)) this.unused.add(error);
  }

  markUsed(errors: readonly PigError[]): void {
    for (const error of errors) {
      this.unused.delete(error);
      this.used.add(error);
    }
  }

  takeUsed(): Diagnostic[] {
    const told = new Set<string>();
    const errors = withoutRepeats(this.used, told);
    for (const message of told) this.told.add(message);
    this.used.clear();
    return errors;
  }

  takeUnused(): Diagnostic[] {
    const errors = withoutRepeats(this.unused, this.told);
    this.told.clear();
    this.unused.clear();
    return errors.map((diagnostic) => ({
      ...diagnostic,
      severity: 'warning',
      hint: diagnostic.hint ? `${diagnostic.hint}\n${UNUSED}` : UNUSED,
    }));
  }
}

/** The aliases that a piece of a statement has as inputs. */
export function inputsNamedIn(syntax: unknown): string[] {
  if (typeof syntax !== 'object' || syntax === null) return [];
  if ('kind' in syntax && syntax.kind === 'alias' && 'name' in syntax) return [String(syntax.name)];
  return Object.entries(syntax).flatMap(([key, part]) =>
    ['operator', 'input', 'inputs'].includes(key) || Array.isArray(syntax) ? inputsNamedIn(part) : [],
  );
}
