// What dist/trotter.cjs exports: one entry for the command, and one for its worker threads.
export { serveTasks } from './engines/local/worker.ts';
export { main } from './shell/main.ts';
