/** What reading a script needs from its surroundings. */
export interface ScriptHost {
  /** The text of an imported script or a parameter file, or undefined if there is no such file. */
  readFile(path: string): string | undefined;
  /** Runs a command in backticks with `bash -c`. */
  runCommand(command: string): { readonly status: number; readonly stdout: string };
}
