/** Pig's exit codes, and the shell's for a run that a signal ended. */
export const EXIT = {
  success: 0,
  failure: 2,
  partialFailure: 3,
  illegalArguments: 4,
  io: 5,
  script: 6,
  parse: 7,
  bug: 8,
  SIGHUP: 129,
  SIGINT: 130,
  SIGPIPE: 141,
  SIGTERM: 143,
} as const;
