import { mkdirSync } from 'node:fs';
import { basename } from 'node:path';

// A stage names the driver's files only inside objects that list them in `files`: origins and hosts.

/** The rest of the driver's environment would be wrong on another machine, and may hold secrets. */
const TRAVELLING_VARIABLES = /^(AWS_|HADOOP_USER_NAME$|LANG$|LC_)/;

type Traveller = { readonly files: readonly string[] } & Readonly<Record<string, unknown>>;

const isPlain = (value: unknown): value is Readonly<Record<string, unknown>> =>
  typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;

/** Copies arrays and plain objects, with each part replaced. */
function mapParts(value: unknown, map: (part: unknown) => unknown): unknown {
  if (Array.isArray(value)) return value.map(map);
  return isPlain(value) ? Object.fromEntries(Object.entries(value).map(([key, part]) => [key, map(part)])) : value;
}

function mapTravellers(value: unknown, map: (traveller: Traveller) => unknown): unknown {
  const copy = mapParts(value, (part) => mapTravellers(part, map));
  return isPlain(copy) && Array.isArray(copy.files) && ('kind' in copy || 'words' in copy)
    ? map(copy as Traveller)
    : copy;
}

/** A stage as it is sent, the files that must go with it, and the session of the users' code in it. */
export function forTravel<Stage>(stage: Stage): { value: Stage; files: string[]; session: number } {
  let session = 0;
  const files = new Set<string>();
  const value = mapTravellers(stage, (traveller) => {
    for (const file of traveller.files) files.add(file);
    if (typeof traveller.session === 'number') session ||= traveller.session;
    if (!(traveller.env instanceof Object)) return traveller;
    const kept = Object.entries(traveller.env).filter(([name]) => TRAVELLING_VARIABLES.test(name));
    return { ...traveller, env: Object.fromEntries(kept) };
  });
  return { value: value as Stage, files: [...files], session };
}

export interface Arrival {
  /** Each file that has travelled lies at its own path below this. */
  readonly root: string;
  /** The executor's own. */
  readonly java: string;
}

/** The stage with this machine's paths, programs and environment. */
export function onArrival<Stage>(stage: Stage, { root, java }: Arrival): Stage {
  return mapTravellers(stage, (traveller) => {
    const { files } = traveller;
    const hasTravelled = (path: string): boolean => files.some((file) => path === file || path.startsWith(`${file}/`));
    const move = (value: unknown): unknown => {
      if (typeof value !== 'string') return mapParts(value, move);
      const paths = hasTravelled(value) && !value.includes(':/') ? [value] : value.split(':');
      return paths.map((path) => (hasTravelled(path) ? root + path : path)).join(':');
    };
    const { cwd, env, words, ...moved } = move(traveller) as Traveller;
    const own: Record<string, unknown> = {};
    if (typeof traveller.cwd === 'string') mkdirSync(root + traveller.cwd, { recursive: true });
    if (typeof cwd === 'string') own.cwd = root + traveller.cwd;
    if (isPlain(env)) own.env = { ...env, ...process.env };
    if (Array.isArray(words)) {
      const programs: Readonly<Record<string, string>> = { java, node: process.execPath };
      own.words = words.with(0, programs[basename(words[0])] ?? words[0]);
    }
    return { ...moved, ...own };
  }) as Stage;
}
