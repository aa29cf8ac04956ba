// What dist/trotter.cjs exports: the command, its worker threads, and the library.
export { serveTasks } from './engines/local/worker.ts';
export * as library from './index.ts';
export { main } from './shell/main.ts';
