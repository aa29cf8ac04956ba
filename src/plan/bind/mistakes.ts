import type { Diagnostic, PigError } from '../../diagnostics/diagnostic.ts';

const UNUSED = 'this is only a warning, since no output uses the statement';

/** As in Pig, a mistake in a statement matters only once an output needs its alias. This keeps them until then. */
export class Mistakes {
  private readonly behind = new Map<string, readonly PigError[]>();
  private readonly unused = new Set<PigError>();
  private readonly used = new Set<PigError>();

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
    const errors = [...this.used].flatMap(({ diagnostics }) => diagnostics);
    this.used.clear();
    return errors;
  }

  takeUnused(): Diagnostic[] {
    const errors = [...this.unused].flatMap(({ diagnostics }) => diagnostics);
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
