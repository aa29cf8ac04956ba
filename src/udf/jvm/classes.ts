export function javaClass(_name: string, _setting: unknown): undefined {
  return undefined;
}
