/** Codes that no plain script gives, each with a test file that names it. */
export const COVERED_ELSEWHERE: Readonly<Record<string, string>> = {
  'bad-module': 'test/udf/javascript.test.ts',
  'bad-result': 'test/udf/javascript.test.ts',
  'bad-value': 'test/library/values.test.ts',
  'cannot-spill': 'test/engine/limits.test.ts',
  'child-failed': 'test/udf/stream.test.ts',
  closed: 'test/library/session.test.ts',
  'command-not-run': 'test/shell/check.test.ts',
  'database-error': 'test/formats/sql-support.ts',
  'disk-full': 'test/messages/system.test.ts',
  'missing-command-file': 'test/udf/stream.test.ts',
  'function-failed': 'test/udf/javascript.test.ts',
  'own-folder': 'test/shell/check.test.ts',
  'permission-denied': 'test/messages/system.test.ts',
  'row-too-large': 'test/messages/system.test.ts',
  'script-encoding': 'test/shell/check.test.ts',
  'text-too-long': 'test/functions/builtin.test.ts',
  'too-many-open-files': 'test/messages/system.test.ts',
  'unknown-stream-command': 'test/udf/stream.test.ts',
  'unreadable-script': 'test/shell/check.test.ts',
  'unsafe-parameter': 'test/messages/system.test.ts',
};

/** Codes that no test provokes, each with the reason. */
export const NOT_PROVOKED: Readonly<Record<string, string>> = {
  'bad-replacement': 'it is shown as the warning became-null',
  internal: 'it takes a bug',
  'line-too-long': 'it takes a line of 128 MB',
  'missing-driver': 'the drivers are installed for the tests',
  'out-of-memory': "it takes a value larger than a thread's heap",
  'syntax-error': 'it marks an alias whose statement did not parse, and is never shown',
  'unclosed-quote': 'it takes a CSV record of many megabytes',
};
