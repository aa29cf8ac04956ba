import { PigError } from '../diagnostics/diagnostic.ts';
import { closest } from '../diagnostics/suggest.ts';

export interface Options {
  action: 'run' | 'check' | 'dryrun' | 'help' | 'version' | 'command' | 'fetch';
  /** With `execute`, the words of the statements. Otherwise the script's path, the paths to check, the sets of jars, or the topic of `-help`. */
  words: string[];
  execute: boolean;
  execType?: string;
  params: string[];
  paramFiles: string[];
  propertyFiles: string[];
  /** From `-D`, which property files override. */
  defined: Map<string, string>;
  /** From flags such as `-stop_on_failure`, which override property files. */
  switched: Map<string, string>;
  threads?: number;
  memory?: number;
  json?: boolean;
  /** Where the page of `--profile` goes. */
  profile?: string;
}

export interface Flag {
  /** Without dashes, the long name first. */
  readonly names: readonly string[];
  /** What `-help` calls its value, if it takes one. */
  readonly value?: string;
  /** Absent for flags that are accepted only so that old command lines work. */
  readonly help?: string;
  apply?(options: Options, value: string): unknown;
}

const RULES_OFF = 'pig.optimizer.rules.disabled';
const MAX_THREADS = 1024;
const MIN_MEMORY = 2 ** 20;

function badOption(message: string, hint = "'pig -help' lists the options"): PigError {
  return new PigError('bad-option', message, { hint });
}

function threadCount(text: string): number {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= MAX_THREADS) return Number(text);
  throw badOption(`--threads takes a whole number from 1 to ${MAX_THREADS}, not '${text}'`);
}

function byteCount(text: string): number {
  const [, number, unit = ''] = /^(\d+(?:\.\d+)?) ?(?:([kmgt])(?:i?b)?|b)?$/.exec(text.toLowerCase()) ?? [];
  const bytes = Math.floor(Number(number) * 1024 ** ['', 'k', 'm', 'g', 't'].indexOf(unit));
  if (Number.isSafeInteger(bytes) && bytes >= MIN_MEMORY) return bytes;
  throw badOption(`--memory takes a size of at least 1M, not '${text}'`, 'write a size such as 512M or 4G');
}

function define({ defined }: Options, text: string): void {
  const [key, ...value] = text.split('=');
  if (key === '') throw badOption(`-D needs a property's name in '${text}'`, 'write -Dname=value');
  defined.set(key, value.join('='));
}

function switchRuleOff({ switched }: Options, rule: string): void {
  switched.set(RULES_OFF, switched.has(RULES_OFF) ? `${switched.get(RULES_OFF)},${rule}` : rule);
}

function refuseEmbedded(): never {
  throw new PigError('not-supported', 'Pig embedded in another language is not supported');
}

const sets =
  (change: Partial<Options>) =>
  (options: Options): Options =>
    Object.assign(options, change);

export const FLAGS: readonly Flag[] = [
  { names: ['file', 'f'], value: 'SCRIPT', help: 'the script to run', apply: (o, path) => o.words.push(path) },
  { names: ['execute', 'e'], help: 'run the statements that follow', apply: sets({ execute: true }) },
  { names: ['param', 'p'], value: 'NAME=VALUE', help: 'set a parameter', apply: (o, text) => o.params.push(text) },
  {
    names: ['param_file', 'm'],
    value: 'FILE',
    help: 'read parameters from a file',
    apply: (o, path) => o.paramFiles.push(path),
  },
  { names: ['D'], value: 'NAME=VALUE', help: 'set a property', apply: define },
  {
    names: ['propertyFile', 'P'],
    value: 'FILE',
    help: 'read properties from a file',
    apply: (o, path) => o.propertyFiles.push(path),
  },
  {
    names: ['exectype', 'x'],
    value: 'MODE',
    help: 'local; or spark, mapreduce or tez, which use Spark where a master is set',
    apply: (o, execType) => Object.assign(o, { execType }),
  },
  {
    names: ['master'],
    value: 'URL',
    help: "run on this Spark master, such as yarn or 'spark://host:7077'",
    apply: (o, url) => Object.assign(o, { execType: o.execType ?? 'spark' }).switched.set('spark.master', url),
  },
  {
    names: ['threads'],
    value: 'N',
    help: 'the number of threads; the default is all cores',
    apply: (o, text) => Object.assign(o, { threads: threadCount(text) }),
  },
  {
    names: ['memory'],
    value: 'SIZE',
    help: 'the memory budget, such as 512M or 4G',
    apply: (o, text) => Object.assign(o, { memory: byteCount(text) }),
  },
  {
    names: ['strict'],
    help: 'check every loaded field, and fail on bad data',
    apply: (o) => o.switched.set('trotter.strict', 'true'),
  },
  {
    names: ['profile'],
    value: 'FILE',
    help: 'write an HTML page of the rows and the time at each step',
    apply: (o, profile) => Object.assign(o, { profile }).switched.set('trotter.profile', 'true'),
  },
  {
    names: ['check', 'c'],
    help: 'check scripts or folders of them, and run nothing',
    apply: sets({ action: 'check' }),
  },
  { names: ['json'], help: "print -check's report as JSON", apply: sets({ json: true }) },
  { names: ['dryrun', 'r'], help: 'write SCRIPT.substituted, and run nothing', apply: sets({ action: 'dryrun' }) },
  {
    names: ['stop_on_failure', 'F'],
    help: 'stop at the first STORE that fails',
    apply: (o) => o.switched.set('stop.on.failure', 'true'),
  },
  {
    names: ['no_multiquery', 'M'],
    help: 'run each STORE at once, on its own',
    apply: (o) => o.switched.set('opt.multiquery', 'false'),
  },
  { names: ['optimizer_off', 't'], value: 'RULE', help: 'switch off an optimiser rule, or All', apply: switchRuleOff },
  {
    names: ['fetch-jars'],
    help: "fetch the jars that users' Java code and JVM scripts need",
    apply: sets({ action: 'fetch' }),
  },
  { names: ['libjars'], value: 'JAR,...', help: 'register jars', apply: (o, jars) => o.switched.set('tmpjars', jars) },
  {
    names: ['help', 'h'],
    help: "print this; '-help properties' lists the properties",
    apply: sets({ action: 'help' }),
  },
  { names: ['version', 'i'], help: 'print the version', apply: sets({ action: 'version' }) },
  {
    names: ['printCmdDebug', 'secretDebugCmd'],
    help: 'print what would run, and stop',
    apply: sets({ action: 'command' }),
  },
  { names: ['embedded', 'g'], value: 'ENGINE', apply: refuseEmbedded },
  { names: ['log4jconf', '4', 'debug', 'd', 'logfile', 'l'], value: 'VALUE' },
  { names: ['brief', 'b', 'verbose', 'v', 'warning', 'w', 'no_fetch', 'N', 'useHCatalog'] },
  { names: ['conf', 'jt', 'files', 'archives'], value: 'VALUE' },
];

function flagNamed(name: string, written: string): Flag {
  const flag = FLAGS.find(({ names }) => names.includes(name));
  if (flag !== undefined) return flag;
  const longNames = FLAGS.flatMap(({ names }) => names).filter((known) => known.length > 2);
  const near = closest(name, longNames);
  throw badOption(
    `there is no option '${written}'`,
    near && `did you mean '${written.startsWith('--') ? '--' : '-'}${near}'?`,
  );
}

/** Words beside the script's name tend to be parameters that were written another way. */
function strayWordHint({ words, params }: Options): string | undefined {
  const isParameter = words.some((word) => word.includes('=')) || params.some((text) => !text.includes('='));
  if (isParameter) return 'write each parameter as -p NAME=VALUE, with its own -p and no spaces around the =';
  if (words.every((word) => word.endsWith('.pig'))) return "run 'pig' once for each script";
  return params.length > 0 ? "put a value with spaces or a * in quotes, as in -p 'NAME=VALUE'" : undefined;
}

function checkCombination(options: Options): void {
  const { action, execute, words, json, profile } = options;
  if (execute && words.length === 0) throw badOption('-e needs statements after it');
  if (!execute && action !== 'check' && action !== 'fetch' && words.length > 1) {
    throw badOption(`only one script can run, but '${words[1]}' follows '${words[0]}'`, strayWordHint(options));
  }
  if (json && (action !== 'check' || execute || words.length === 0)) {
    throw badOption('--json goes with -check and files or folders', 'write -check --json FOLDER');
  }
  if (profile !== undefined && (action === 'check' || action === 'dryrun')) {
    throw badOption(`--profile measures a run, and -${action} runs nothing`);
  }
}

/** Reads Pig's command line, where a long name takes one dash or two. `parseArgs` would read `-param` as letters. */
export function parseOptions(argv: readonly string[]): Options {
  const options: Options = {
    action: 'run',
    words: [],
    execute: false,
    params: [],
    paramFiles: [],
    propertyFiles: [],
    defined: new Map(),
    switched: new Map(),
  };
  const rest = [...argv];
  for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
    const parts = /^-(D)(.+)$/s.exec(arg) ?? /^--?(\w[\w-]*)(?:=(.*))?$/s.exec(arg);
    if (arg === '--') {
      options.words.push(...rest.splice(0));
    } else if (parts === null) {
      // The statements after -e have dashes of their own, as in `-e fs -ls`.
      options.words.push(arg, ...(options.execute ? rest.splice(0) : []));
    } else {
      const flag = flagNamed(parts[1], arg);
      const attached = parts.at(2);
      if (flag.value === undefined && attached !== undefined) throw badOption(`-${parts[1]} takes no value`);
      const value = flag.value === undefined ? '' : (attached ?? rest.shift());
      if (value === undefined) throw badOption(`${arg} needs a value`, `write ${arg} ${flag.value}`);
      flag.apply?.(options, value);
    }
  }
  checkCombination(options);
  return options;
}
