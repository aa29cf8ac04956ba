// `npm run reference-pig -- [--java-home JDK]` sets up Apache Pig, and prints the command that starts it.
import { parseArgs } from 'node:util';
import { install } from './install.ts';

const { values: options } = parseArgs({ options: { 'java-home': { type: 'string' } } });
try {
  const command = install(options['java-home']);
  console.error('Apache Pig is ready. Use this command as PIG_REFERENCE, or with `-x local` as the --pig of run.mjs:');
  console.log(command);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
