import { PigError } from '../../diagnostics/diagnostic.ts';
import { withoutValues } from '../../diagnostics/secrets.ts';

const SHOWN_LINES = 6;
const SHOWN_WIDTH = 400;
/** The names whose values Spark itself hides. */
const SECRET_NAME = /secret|password|token|access[.]?key/i;
/** A logged error, an exception without its class, or a JVM's refusal to start. */
const LOGGED_ERROR =
  /^(?:[\d/:. -]* ERROR |(?:Exception in thread "main" |Caused by: )?[\w.$]+(?:Exception|Error): |Error: |(?=Invalid ))(.+)/;
const NO_CAUSE = 'Error initializing SparkContext';

function errorsIn(log: string): string[] {
  const errors = log
    .split('\n')
    .flatMap((line) => (line.includes(NO_CAUSE) ? [] : (LOGGED_ERROR.exec(line)?.[1] ?? [])));
  return [...new Set(errors)].slice(0, SHOWN_LINES);
}

/**
 * Words the end of an application. What Spark throws then is seldom the cause, so the first error that it has logged
 * leads.
 */
export function endOfApplication(error: PigError, log: string): PigError {
  const [first, ...others] = errorsIn(log);
  if (first === undefined) return error;
  const hint = ['check that the master is running and can be reached, and the spark.* settings', ...others];
  return new PigError('spark-failed', `Spark: ${first}`, { hint: hint.join('\n') });
}

/** The error without long lines, and without the secrets among the settings. */
export function fitToShow({ diagnostic }: PigError, settings: ReadonlyMap<string, string>): PigError {
  const secrets = [...settings].flatMap(([name, value]) => (SECRET_NAME.test(name) ? value : []));
  const cut = (line: string): string => (line.length > SHOWN_WIDTH ? `${line.slice(0, SHOWN_WIDTH)}...` : line);
  const fit = (text: string): string => withoutValues(text, secrets).split('\n').map(cut).join('\n');
  const { code, message, hint } = diagnostic;
  return new PigError(code, fit(message), { hint: hint && fit(hint) });
}
