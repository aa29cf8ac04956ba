// What dist/trotter.cjs exports: the command, its worker threads, its process on a Spark executor, and the library.
export { serveTasks } from './engines/local/worker.ts';
export { serveExecutor } from './engines/spark/executor.ts';
export * as library from './index.ts';
export { main } from './shell/main.ts';
