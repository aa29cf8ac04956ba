/** The machines that hold the start of a task's input. */
export function preferredHosts(_splits: readonly { readonly path: string; readonly start: number }[]): string[] {
  return [];
}
