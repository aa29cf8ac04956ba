import type { Stage, Task, TaskFailure, TaskResult, TextBlock } from '../../compile/stage.ts';
import { PigError } from '../../diagnostics/diagnostic.ts';
import { connectedNow } from '../../fs/connections.ts';
import { closeOpenFiles } from '../../fs/local.ts';
import { abandonRemoteFiles } from '../../fs/remote.ts';
import type { Host } from '../../hosts/channel.ts';
import { endLeases } from '../../hosts/lease.ts';
import type { Pool } from '../../runtime/blocks.ts';
import { resetHeap, tooLarge } from '../../runtime/heap.ts';
import { keepLargeBagsUnder } from '../../runtime/large-bags.ts';
import * as support from '../../runtime/support.ts';
import { setDefaultZone } from '../../values/zone.ts';
import { dumpCode } from './dump-code.ts';
import { HAVE_ENOUGH, TaskScope } from './task-scope.ts';

/** What V8 says when a function makes one string, array, map or number of more than it can hold. */
const VALUE_LIMITS = /Invalid (?:string|array) length|maximum size exceeded|Maximum BigInt size|allocation failed/;

/** The stage that this thread's heap belongs to. Its tasks share its optimised code and its broadcast tables. */
let loaded: { readonly id: number; readonly scope: TaskScope; run?: () => void } | undefined;

/** The one place where text becomes code. */
function instantiate(stage: Stage, scope: TaskScope): () => void {
  const names = new Set(stage.source.match(/[A-Za-z_]\w*/g));
  const used = Object.keys(support).filter((name) => names.has(name));
  // Constants of the enclosing function are ones that V8 can fold into the loops.
  const source = `'use strict';\nconst { ${used.join(', ')} } = support, task = scope;\n${stage.source}`;
  const [folder, name] = [process.env.TROTTER_DUMP_CODE, `stage-${stage.id}.js`];
  const program = new Function('support', 'scope', 'constants', folder ? `${source}\n//# sourceURL=${name}` : source);
  if (folder) dumpCode(folder, name, String(program));
  return program(support, scope, stage.constants);
}

/** Forgets the loaded stage, whose state cannot be trusted once a task has been cut short. */
export function unloadStage(): void {
  loaded?.scope.close();
  loaded = undefined;
  closeOpenFiles();
  abandonRemoteFiles();
  endLeases();
}

export function runTask(
  stage: Stage,
  task: Task,
  pool: Pool,
  show: (text: TextBlock) => void,
): TaskResult | TaskFailure {
  const { properties, fileHosts } = stage.environment;
  const hostOf = (service: string): Host | undefined => fileHosts?.[service] as Host | undefined;
  // The inline timeout skips `finally`, and only stages with no hosts run under it.
  if (fileHosts === undefined) return runConnected(stage, task, pool, show);
  return connectedNow({ properties, hostOf }, () => runConnected(stage, task, pool, show));
}

function runConnected(stage: Stage, task: Task, pool: Pool, show: (text: TextBlock) => void): TaskResult | TaskFailure {
  try {
    if (loaded?.id !== stage.id) {
      unloadStage();
      resetHeap();
      support.resetScratch();
      keepLargeBagsUnder(stage.environment.jobId, stage.environment.sharesFiles);
      setDefaultZone(stage.environment.properties.get('pig.datetime.default.tz'));
      loaded = { id: stage.id, scope: new TaskScope(stage, pool) };
    }
    const { scope } = loaded;
    scope.begin(task, show);
    loaded.run ??= instantiate(stage, scope);
    try {
      loaded.run();
      return scope.finish();
    } catch (error) {
      if (error !== HAVE_ENOUGH) throw error;
      const result = scope.finish();
      unloadStage();
      return result;
    }
  } catch (error) {
    const site = loaded?.scope.site ?? -1;
    const record = loaded?.scope.failedRecord();
    unloadStage();
    const known = error instanceof RangeError && VALUE_LIMITS.test(error.message) ? tooLarge() : error;
    if (!(known instanceof PigError)) throw error;
    return { diagnostic: known.diagnostic, site, record };
  }
}
