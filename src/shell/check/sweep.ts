import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import type { Span } from '../../diagnostics/span.ts';
import { diagnosticOf } from '../../driver/failure.ts';
import type { Workspace } from '../../driver/workspace.ts';
import { checkLocation } from '../../fs/paths.ts';
import { findFunction } from '../../functions/table.ts';
import { bindCall } from '../../plan/bind/calls.ts';
import { Context } from '../../plan/bind/context.ts';
import { bindOperator } from '../../plan/bind/operators.ts';
import type { Catalog } from '../../plan/catalog.ts';
import type { Expression, Operator, Statement, Text } from '../../syntax/ast.ts';
import { isLack } from './needs.ts';

type Part = Statement | Operator | Expression;

/** The statements, with the operators and expressions in them, in the order of the text. */
export function partsOf(statements: readonly Statement[]): Part[] {
  const parts: Part[] = [];
  const pending: object[] = [statements];
  for (let value = pending.pop(); value !== undefined; value = pending.pop()) {
    if ('kind' in value && 'span' in value) parts.push(value as Part);
    for (const child of Object.values(value).reverse()) {
      if (typeof child === 'object' && child !== null && !('source' in child)) pending.push(child);
    }
  }
  return parts;
}

async function lacksOf(probes: readonly (readonly [Span, () => unknown])[]): Promise<Diagnostic[]> {
  const found: Diagnostic[] = [];
  for (const [span, probe] of probes) {
    try {
      await probe();
    } catch (error) {
      found.push(diagnosticOf(error, span));
    }
  }
  return found.filter(isLack);
}

function locationsOf(part: Part): readonly Text[] {
  if (part.kind === 'load') return [part.path];
  // A database's STORE has a location that nothing reads.
  if (part.kind === 'store') return /^jdbc:/i.test(part.path.value) ? [] : [part.path];
  if (part.kind === 'file') return part.paths;
  return part.kind === 'fs' ? part.words : [];
}

/** Locations that a run would refuse. A check of names and types does not look at them. */
export function locationLacks(parts: readonly Part[]): Promise<Diagnostic[]> {
  const locations = parts.flatMap(locationsOf);
  return lacksOf(locations.map(({ span, value }) => [span, () => checkLocation(value)]));
}

/** Tries each class and statement on its own, since the binder sees nothing past a relation that has failed. */
export function hiddenLacks(parts: readonly Part[], workspace: Workspace, catalog: Catalog): Promise<Diagnostic[]> {
  const context = new Context(catalog, workspace.properties);
  const { folder } = workspace;
  context.base = folder;
  const probe = (part: Part): unknown => {
    switch (part.kind) {
      case 'set':
        return part.key && part.value && workspace.properties.set(part.key, part.value);
      case 'defineFunction':
        return context.define(part.alias.name, part.function);
      case 'call':
        return context.imported(context.resolve(part.function.name), async (use) => {
          if (!findFunction(use.name)) await bindCall(use, [], part.span, context);
        });
      case 'store':
        return context.imported(context.format(part.using, 'store'), (use) =>
          catalog.storer(use, undefined, part.path.value, folder),
        );
      case 'load':
      case 'stream':
      case 'native':
        return bindOperator(part, context);
      default:
        return undefined;
    }
  };
  return lacksOf(parts.map((part) => [part.span, () => probe(part)]));
}
