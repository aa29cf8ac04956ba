import { signatureOf } from '../../functions/table.ts';
import type { UserEntry } from '../registry.ts';
import type { Setting } from '../setting.ts';
import { filesOf, programOf } from './bundle.ts';
import { membersOf } from './members.ts';
import { moduleLoader, moduleStorer } from './module-formats.ts';
import { bindModuleFunction } from './module-functions.ts';
import type { ModuleOrigin } from './origin.ts';

export { bindModuleFunction, moduleLoader, moduleStorer };

let lastRegistration = 0;

/** What a class is, only an instance can tell, so each member is offered in every role. */
function entryOf(origin: ModuleOrigin): UserEntry {
  return {
    signature: async (call) => ({ ...signatureOf(bindModuleFunction(call, origin)), origin }),
    loader: async (format, statement) => moduleLoader({ ...format, origin }).signature(statement),
    async storer(format, { schema, base }): Promise<ModuleOrigin> {
      moduleStorer({ ...format, origin }).check?.(schema, base);
      return origin;
    },
  };
}

export async function javaScriptModule(path: string, { session }: Setting): Promise<ReadonlyMap<string, UserEntry>> {
  const program = await programOf(path);
  const shared = {
    kind: 'module',
    program,
    files: filesOf(program),
    session,
    registration: ++lastRegistration,
  } as const;
  return new Map(Array.from(membersOf(shared).keys(), (member) => [member, entryOf({ ...shared, member })]));
}
