import { type Diagnostic, PigError } from '../../diagnostics/diagnostic.ts';
import type { Span } from '../../diagnostics/span.ts';
import { closest } from '../../diagnostics/suggest.ts';
import type { FunctionSpec, Input, StreamCommand } from '../../syntax/ast.ts';
import type { FormatUse } from '../../values/signature.ts';
import type { Catalog } from '../catalog.ts';
import { FieldNames } from './field-names.ts';
import type { Labelled, Source } from './relation.ts';

/** Pig's alias for the result of `=> ...`. */
export const UNNAMED = '____RESERVED____';

const SHOWN_ALIASES = 8;
const UNKNOWN_CLASS = ['unknown-function', 'unknown-format'];

/** What the statements so far have defined. */
export class Context {
  readonly catalog: Catalog;
  /** The run's properties, which SET changes between statements. */
  readonly properties: ReadonlyMap<string, string>;
  readonly names = new FieldNames();
  /** The commands that DEFINE has named. */
  readonly commands = new Map<string, StreamCommand>();
  readonly warnings: Diagnostic[] = [];
  /** Those that the statement being bound has asked for. */
  readonly aliasesRead = new Set<string>();
  /** The working folder of the statement being bound. */
  base = '';
  private readonly relations = new Map<string, Labelled | PigError>();
  private readonly functions = new Map<string, FormatUse>();
  private previous: string | undefined;
  private serials = 0;

  constructor(catalog: Catalog, properties: ReadonlyMap<string, string>) {
    this.catalog = catalog;
    this.properties = properties;
  }

  assign(alias: string, relation: Labelled | PigError): void {
    this.relations.set(alias, relation);
    this.previous = alias;
  }

  has(alias: string): boolean {
    return this.relations.has(alias);
  }

  aliases(): string[] {
    return [...this.relations.keys()];
  }

  /** Throws the mistake that was kept with the alias, if there is one. */
  relation(alias: string, span: Span): Source {
    const relation = this.relations.get(alias);
    this.aliasesRead.add(alias);
    if (relation instanceof PigError) throw relation;
    if (relation) return { ...relation, alias };
    throw new PigError('unknown-alias', `no relation is called '${alias}'`, {
      span,
      hint: suggestion(alias, this.relations.keys()) ?? this.aliasesHint(alias),
    });
  }

  private aliasesHint(alias: string): string {
    const latest = this.aliases()
      .filter((known) => known !== UNNAMED)
      .slice(-SHOWN_ALIASES);
    return latest.length > 0
      ? `the latest aliases are ${latest.join(', ')}`
      : `assign it first, as in ${alias} = LOAD 'file';`;
  }

  aliasOf(input: Input): string {
    if (input.kind === 'alias') return input.name;
    return (input.kind === 'previous' && this.previous) || UNNAMED;
  }

  define(alias: string, spec: FunctionSpec): void {
    const { name } = spec.name;
    this.functions.set(
      alias,
      spec.args.length === 0 && name !== alias ? this.resolve(name) : { name, options: spec.args },
    );
  }

  definedNames(): string[] {
    return [...this.functions.keys()];
  }

  /** The function that a name stands for, after DEFINE. */
  resolve(name: string, options: readonly string[] = []): FormatUse {
    return this.functions.get(name) ?? { name, options };
  }

  format(using: FunctionSpec | undefined, direction: 'load' | 'store'): FormatUse {
    if (using) return this.resolve(using.name.name, using.args);
    // Pig reads a class name here, and perhaps arguments, which it takes as they stand.
    const spec = this.properties.get(`pig.default.${direction}.func`) ?? 'PigStorage';
    const options = Array.from(spec.matchAll(/'([^']*)'/g), ([, option]) => option);
    return { name: spec.split('(')[0].trim(), options };
  }

  /** Asks about a name under each package of `udf.import.list`, and then about the name as it stands. */
  async imported<T>(use: FormatUse, ask: (use: FormatUse) => Promise<T>): Promise<T> {
    for (const name of this.properties.get('udf.import.list')?.split(':') ?? []) {
      try {
        return await ask({ ...use, name: `${name.replace(/\.$/, '')}.${use.name}` });
      } catch (error) {
        if (!(error instanceof PigError && UNKNOWN_CLASS.includes(error.diagnostic.code))) throw error;
      }
    }
    return ask(use);
  }

  /** The kind of name that Pig makes up for an input with no alias. No script can write it. */
  inlineLabel(): string {
    return `1-${this.serial()}`;
  }

  /** A number that makes a made-up name unique. */
  serial(): number {
    return ++this.serials;
  }
}

export function suggestion(name: string, candidates: Iterable<string>): string | undefined {
  const nearest = closest(name, candidates);
  return nearest === undefined ? undefined : `did you mean '${nearest}'?`;
}

/** Gives a place to an error from the catalog, which knows none. */
export async function located<T>(span: Span, answer: Promise<T>): Promise<T> {
  try {
    return await answer;
  } catch (error) {
    if (!(error instanceof PigError) || error.diagnostic.span) throw error;
    const { code, message, hint } = error.diagnostic;
    throw new PigError(code, message, { span, hint });
  }
}
