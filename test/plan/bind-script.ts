import type { Diagnostic } from '../../src/diagnostics/diagnostic.ts';
import { Binder } from '../../src/plan/bind/binder.ts';
import type { Catalog } from '../../src/plan/catalog.ts';
import type { Output } from '../../src/plan/nodes.ts';
import { parseScript, type ScriptHost } from '../../src/syntax/script.ts';
import { smallCatalog } from './small-catalog.ts';

export interface BoundScript {
  readonly described: readonly string[];
  readonly outputs: readonly Output[];
  readonly warnings: readonly Diagnostic[];
}

const HOST: ScriptHost = { readFile: () => undefined, runCommand: () => ({ status: 1, stdout: '' }) };

/** Binds a whole script and runs none of it. */
export async function bindScript(text: string, catalog: Catalog = smallCatalog): Promise<BoundScript> {
  const binder = new Binder(catalog);
  const described: string[] = [];
  const outputs: Output[] = [];
  for (const statement of parseScript({ name: 'script.pig', text }, HOST)) {
    switch (statement.kind) {
      case 'assign':
      case 'split':
      case 'assert':
      case 'defineFunction':
        await binder.bind(statement, '/');
        break;
      case 'store':
        outputs.push(await binder.store(statement, '/'));
        break;
      case 'dump':
        outputs.push(await binder.dump(statement.input, statement.span, '/'));
        break;
      case 'describe':
        described.push(await binder.describe(statement.input, statement.nested, '/'));
        break;
    }
  }
  return { described, outputs, warnings: [...binder.takeWarnings(), ...binder.takeUnusedErrors()] };
}
