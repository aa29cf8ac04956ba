// Built as dist/worker.cjs, where a worker thread starts.
import { compileBundle, runBundle } from './launcher.ts';

void runBundle(compileBundle(), require).serveTasks();
