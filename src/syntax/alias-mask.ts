/** Renames the aliases of one macro call as Pig does, so that they cannot clash with the caller's. */
export class AliasMask {
  /** Aliases that the body has assigned, as written. */
  readonly assigned = new Set<string>();
  private readonly seen = new Set<string>();
  private readonly fields = new Set<string>();
  private readonly rename: (alias: string) => string;
  private readonly outer: AliasMask | undefined;

  /** `shared` has the call's arguments and results, which keep the caller's names. */
  constructor(macro: string, call: number, shared: ReadonlySet<string>, outer: AliasMask | undefined) {
    this.rename = (alias) => (shared.has(alias) ? alias : `macro_${macro}_${alias}_${call}`);
    this.outer = outer;
  }

  relation(alias: string, assigned: boolean): string {
    this.seen.add(alias);
    if (assigned) this.assigned.add(alias);
    const renamed = this.rename(alias);
    return this.outer?.relation(renamed, assigned) ?? renamed;
  }

  declareField(name: string): void {
    this.fields.add(name);
    this.outer?.declareField(name);
  }

  /** GROUP and JOIN name fields after aliases, so those follow. A name from an AS clause stays, unless it is projected. */
  column(name: string, projected: boolean): string {
    const parts = name.split('::');
    const isField = (part: string, index: number): boolean =>
      !this.seen.has(part) || (index === parts.length - 1 && !projected && this.fields.has(part));
    const renamed = parts.map((part, index) => (isField(part, index) ? part : this.rename(part))).join('::');
    return this.outer?.column(renamed, projected) ?? renamed;
  }
}
