/** A range of a text. Scripts are searched rather than parsed, since those in messages are often malformed. */
export type Range = readonly [start: number, end: number];

const LITERAL = String.raw`'(?:[^'\\\n]|\\.)*'`;
const GAP = String.raw`(?:\s|--.*\n|/\*(?:[^*]|\*(?!/))*\*/)*`;
const ARGUMENT = String.raw`${GAP}(${LITERAL}|"[^"\n]*"|[\w$.{}]+)${GAP}([,)])`;
const VALUE = String.raw`(?:'((?:[^'\\\n]|\\.)*)'(?!\w)|"((?:[^"\\\n]|\\.)*)"(?!\w)|(\S.*))`;
/** By its name, even misspelt, or by its first arguments. */
const DB_STORAGE = /\bdb_?sto\w{0,9}\s*\(|\((?=\s*'(?:[\w.$]{0,80}(?:driver|jdbc)'\s*,|[^'\n]{0,80}'\s*,\s*'jdbc:))/gi;
const IN_URL = [
  /[?&;(,]\w{0,30}(?:password|pwd)\d?=((?:[^&'\\\n]|\\.)+)/dgi,
  /\bjdbc:[\w:]{1,30}\/\/[^\s:/'@]*:(?!\d+\/)([^\s']{1,200})@/dgi,
  /\bjdbc:oracle:\w+:\w+\/([^\s']{1,200})@/dgi,
  /\b(?:hdfs|viewfs|webhdfs):\/\/[^\s:/'@]*:(?!\d+\/)([^\s']{1,200})@/dgi,
  /\bs3[an]?:\/\/[^\s:/'@]*:([^\s']{1,200})@/dgi,
  // Not in a URL, but a property of S3 that is as easy to find.
  /\bfs\.s3[\w.-]{0,100}\.(?:secret\.key|session\.token|awsSecretAccessKey)['"]?[ \t=]+['"]?([^\s'";]+)/dgi,
];
const [URL_ARGUMENT, PASSWORD_ARGUMENT] = [1, 3];

interface Call {
  /** Without their quotes. */
  readonly arguments: Range[];
  /** Where reading stopped, if the list is malformed. */
  readonly brokenAt?: number;
}

function callAt(text: string, start: number): Call {
  const argument = new RegExp(ARGUMENT, 'dy');
  const found: Range[] = [];
  for (let at = start; ; at = argument.lastIndex) {
    argument.lastIndex = at;
    const match = argument.exec(text);
    if (!match?.indices?.[1]) return { arguments: found, brokenAt: at };
    const [from, to] = match.indices[1];
    found.push(/['"]/.test(text[from]) ? [from + 1, to - 1] : [from, to]);
    if (match[2] === ')') return { arguments: found };
  }
}

function capturesOf(text: string, pattern: RegExp): Range[] {
  return [...text.matchAll(pattern)].flatMap(
    ({ indices }) => indices?.slice(1).filter((range) => range !== undefined) ?? [],
  );
}

/** Where the call is malformed, any argument after the URL could be the password. */
function passwordsOfCall(text: string, { arguments: given, brokenAt }: Call): Range[] {
  if (brokenAt === undefined) {
    if (given.length === 5 || given.length === 6) return [given[PASSWORD_ARGUMENT]];
    return given.slice(URL_ARGUMENT + 1).filter((range) => !/\s.*\?/.test(text.slice(...range)));
  }
  if (given.length > PASSWORD_ARGUMENT + 1) return [given[PASSWORD_ARGUMENT]];
  const rest = /^[\s\S]*?(?=\)\s*;|$)/.exec(text.slice(brokenAt, brokenAt + 2000))?.[0] ?? '';
  const pieces = [...rest.matchAll(/[^\s',]+/g)].map(({ index, 0: word }): Range => {
    return [brokenAt + index, brokenAt + index + word.length];
  });
  return [...given.slice(URL_ARGUMENT + 1), ...pieces];
}

export function urlPasswords(text: string): Range[] {
  return IN_URL.flatMap((pattern) => capturesOf(text, pattern));
}

export function argumentPasswords(text: string): Range[] {
  return [...text.matchAll(DB_STORAGE)].flatMap((match) =>
    passwordsOfCall(text, callAt(text, match.index + match[0].length)),
  );
}

/** The values that a script, a parameter file or a command line gives to parameters. `names` is a pattern. */
export function parameterValues(text: string, names: string): Range[] {
  const isScript = text.includes(';') && /\b(load|store|define|dump|import|foreach)\s/i.test(text);
  const forms = [
    String.raw`%(?:default|declare)\s+(?:${names})\b[ \t=]*${VALUE}`,
    String.raw`-p(?:aram)?\s+['"]?(?:${names})\s*=\s*${VALUE}`,
    ...(isScript ? [] : [String.raw`(?:^|;)[ \t]*(?:${names})\b[ \t=:]*${VALUE}`]),
  ];
  return forms.flatMap((form) => capturesOf(text, new RegExp(form, 'dgim')));
}

/** For each macro's name in lower case, the positions of some of its parameters. */
type MacroPositions = ReadonlyMap<string, ReadonlySet<number>>;

/** Where the macros that the scripts define have these parameters. `names` is a pattern. */
export function macroPositions(scripts: readonly string[], names: string): MacroPositions {
  const isNamed = new RegExp(String.raw`^\s*(?:${names})\s*$`, 'i');
  const positions = new Map<string, Set<number>>();
  for (const script of scripts) {
    for (const [, name, parameters] of script.matchAll(/\bdefine\s+(\w+)\s*\(([\w\s,]*)\)/gi)) {
      const macro = name.toLowerCase();
      for (const [index, parameter] of parameters.split(',').entries()) {
        if (isNamed.test(parameter)) positions.set(macro, (positions.get(macro) ?? new Set<number>()).add(index));
      }
    }
  }
  return positions;
}

/** What the calls in `text` pass at these positions. */
export function macroArguments(text: string, macros: MacroPositions): Range[] {
  if (macros.size === 0) return [];
  return [...text.matchAll(/\b(define\s+)?(\w+)\s*\(/gi)].flatMap(({ index, 0: call, 1: isDefinition, 2: name }) => {
    const positions = macros.get(name.toLowerCase());
    if (isDefinition || !positions) return [];
    return callAt(text, index + call.length).arguments.filter((_, position) => positions.has(position));
  });
}
