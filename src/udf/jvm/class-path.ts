import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { load } from '../../built.ts';

const listings = new Map<string, { readonly version: string; readonly entries: ReadonlySet<string> }>();

/** Inflates nothing. As in Java, a file that is no jar has no classes. */
function entriesOf(jar: string): Set<string> {
  const { unzipSync } = load<typeof import('fflate')>('fflate');
  const entries = new Set<string>();
  try {
    unzipSync(readFileSync(jar), { filter: ({ name }) => !entries.add(name) });
  } catch {
    entries.clear();
  }
  return entries;
}

function holds(place: string, file: string): boolean {
  const stats = statSync(place, { throwIfNoEntry: false });
  if (stats === undefined) return false;
  if (stats.isDirectory()) return existsSync(join(place, file));
  const version = `${stats.size} ${stats.mtimeMs}`;
  const known = listings.get(place);
  const listing = known?.version === version ? known : { version, entries: entriesOf(place) };
  listings.set(place, listing);
  return listing.entries.has(file);
}

/** The JVM's name for a class in these jars or folders. A nested one may be written with `.` as well as `$`. */
export function findClass(name: string, classPath: readonly string[]): string | undefined {
  const file = `${name.replaceAll('.', '/')}.class`;
  if (classPath.some((place) => holds(place, file))) return name;
  const nested = name.replace(/\.(?=[^.]*$)/, '$');
  return nested === name ? undefined : findClass(nested, classPath);
}
