import { PigError } from '../diagnostics/diagnostic.ts';
import { Application } from '../engines/spark/application.ts';
import { configuredMaster } from '../engines/spark/installation.ts';
import type { CommandIo } from './io.ts';

const LOCAL_MODES = ['local', 'tez_local', 'spark_local'];
const CLUSTER_MODES = ['mapreduce', 'mapred', 'tez', 'spark'];

/** Where a run's jobs go, and where its bare paths lead. */
export interface Mode {
  /** As the user gave it. */
  readonly name: string | undefined;
  /** Bare paths are this machine's, whatever `fs.defaultFS` is. */
  readonly isLocal: boolean;
  /** Not started yet. */
  readonly spark: Application | undefined;
}

export function chooseMode(name: string | undefined, properties: ReadonlyMap<string, string>, io: CommandIo): Mode {
  const mode = name?.toLowerCase();
  if (mode !== undefined && LOCAL_MODES.includes(mode)) return { name, isLocal: true, spark: undefined };
  if (mode !== undefined && !CLUSTER_MODES.includes(mode)) {
    throw new PigError('bad-exectype', `there is no execution mode '${name}'`, {
      hint: "use '-x local' or '-x spark'",
    });
  }
  const master = mode === undefined ? undefined : configuredMaster(properties, io.env);
  const note = (text: string): unknown => io.stderr(`note: ${text}\n`);
  const spark = master === undefined ? undefined : new Application({ master, cwd: io.cwd, env: io.env, note });
  return { name, isLocal: false, spark };
}

/** Says so when a run that may be meant for a cluster stays on this machine. `folder` is where bare paths start. */
export function announceMode({ name, isLocal, spark }: Mode, folder: string, io: CommandIo): void {
  const server = /^\w+:\/\/[^/]*/.exec(folder)?.[0];
  if (isLocal || spark || (name === undefined && server === undefined)) return;
  const subject = name === undefined ? 'the script' : `-x ${name}`;
  const files = server === undefined ? 'its local files' : `the files of ${server}`;
  io.stderr(`note: ${subject} runs on this machine and ${files}; for Spark, give --master\n`);
}
