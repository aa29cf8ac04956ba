// Built as dist/executor.cjs, where a Node process on a Spark executor starts.
import { compileBundle, runBundle } from './launcher.ts';

void runBundle(compileBundle(), require).serveExecutor();
