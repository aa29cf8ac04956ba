import type { Span } from '../diagnostics/span.ts';
import type { Command, FileCommandName, Input, Text } from './ast.ts';
import { refuseBoundText, unbindText } from './bound-text.ts';
import type { Cursor } from './cursor.ts';
import { type Token, tokenAt } from './lexer.ts';
import type { Parameters } from './parameters.ts';
import { matchAt, quotedEnd, skipBlank } from './scan.ts';

/** A command that has been cut into words. */
interface Line {
  readonly cursor: Cursor;
  readonly words: readonly Text[];
  readonly span: Span;
  readonly parameters: Parameters;
}

interface Rule {
  readonly usage: string;
  /** The least and the most words after the keyword. */
  readonly words: readonly [number, number];
  /** Gives undefined for words that do not fit the usage. */
  readonly build: (line: Line) => Command | undefined;
}

const ANY = Number.POSITIVE_INFINITY;
const PARAMETER_USAGE = '[-param name=value] [-param_file path]';
const SHORTCUTS = new Map([
  ['\\d', 'dump'],
  ['\\de', 'describe'],
  ['\\e', 'explain'],
  ['\\i', 'illustrate'],
  ['\\q', 'quit'],
]);

function rule(name: string, usage: string, words: Rule['words'], build: Rule['build']): [string, Rule] {
  return [name.toLowerCase(), { usage: `${name} ${usage}`.trim(), words, build }];
}

function fileRule(command: FileCommandName, usage: string, least: number, most: number): [string, Rule] {
  return rule(command, usage, [least, most], ({ words, span }) => ({ kind: 'file', command, paths: words, span }));
}

const RULES = new Map<string, Rule>([
  rule('DUMP', '[alias]', [0, 1], (line) => ({ kind: 'dump', input: toInput(line, line.words[0]), span: line.span })),
  rule('DESCRIBE', '[alias]', [0, 1], buildDescribe),
  ...(['explain', 'illustrate'] as const).map((kind) =>
    rule(kind, `[-script path] [-out path] [-brief] [-dot] ${PARAMETER_USAGE} [alias]`, [0, ANY], (line) =>
      buildExplain(kind, line),
    ),
  ),
  ...(['exec', 'run'] as const).map((kind) =>
    rule(kind, `${PARAMETER_USAGE} script`, [0, ANY], (line) => buildCall(kind, line)),
  ),
  rule('SET', "key 'value'", [0, 2], ({ words: [key, value], span }) => ({
    kind: 'set',
    key: key?.value,
    value: value?.value,
    span,
  })),
  rule('REGISTER', 'path [USING language [AS namespace]]', [1, 5], buildRegister),
  ...(['fs', 'sh', 'sql'] as const).map((kind) =>
    rule(kind, 'command', [1, ANY], ({ words, span }) => ({ kind, words, span })),
  ),
  fileRule('cat', 'path ...', 1, ANY),
  fileRule('cd', '[path]', 0, 1),
  fileRule('copyFromLocal', 'from to', 2, 2),
  fileRule('copyToLocal', 'from to', 2, 2),
  fileRule('cp', 'from to', 2, 2),
  fileRule('ls', '[path]', 0, 1),
  fileRule('mkdir', 'path', 1, 1),
  fileRule('mv', 'from to', 2, 2),
  fileRule('pwd', '', 0, 0),
  fileRule('rm', 'path ...', 1, ANY),
  fileRule('rmf', 'path ...', 1, ANY),
  rule('history', '[-n]', [0, 1], ({ words: [option], span }) =>
    option && option.value !== '-n' ? undefined : { kind: 'history', numbered: !option, span },
  ),
  rule('kill', 'job', [1, 1], ({ words: [job], span }) => job && { kind: 'kill', job: job.value, span }),
  ...(['aliases', 'help', 'clear', 'quit'] as const).map((kind) =>
    rule(kind, '', [0, 0], ({ span }) => ({ kind, span })),
  ),
]);

export const commandKeywords = (): string[] => [...RULES.keys()];

/** The Grunt command that comes next, if one does. It ends at a semicolon or with its line. */
export function parseCommand(cursor: Cursor, parameters: Parameters): Command | undefined {
  const first = cursor.peek();
  const found = RULES.get(SHORTCUTS.get(first.key) ?? first.key);
  if (!found || matchAt(/\s*=(?!>)|[ \t]*[,(]/y, cursor.input.text, first.end)) return undefined;
  cursor.next();
  const written = readWords(cursor);
  if (first.key === 'sh') for (const { value, span } of written) refuseBoundText(value, span);
  // A parameter that is passed on goes into a script again.
  const words = written.map((word, at) =>
    written[at - 1]?.value === '-param' ? word : { ...word, value: unbindText(word.value) },
  );
  const span = cursor.since(first);
  const [least, most] = found.words;
  const command = words.length >= least && words.length <= most && found.build({ cursor, words, span, parameters });
  if (command) return command;
  const message = `${first.text} does not take ${words.length < least ? 'so few' : 'these'} arguments`;
  cursor.refuse({ code: 'bad-command', message, hint: `write ${found.usage}` }, span);
}

function readWords(cursor: Cursor): Text[] {
  const { text } = cursor.input;
  const words: Text[] = [];
  for (;;) {
    const start = skipBlank(text, cursor.offset, /[^\S\r\n]*/y);
    const bare = matchAt(/[^\s;]+/y, text, start);
    if (!bare) return words;
    const quoted = bare.startsWith("'") || bare.startsWith('"') ? quotedEnd(text, start) : start + bare.length;
    if (quoted < 0 && bare.startsWith("'")) cursor.refuseUnclosed(tokenAt(text, start));
    const end = quoted < 0 ? start + bare.length : quoted;
    const value = bare.startsWith("'") ? text.slice(start + 1, end - 1) : text.slice(start, end);
    // `-param a='b c'` is one word.
    const open = words.at(-1)?.value === '-param' ? /^\w+=['"`]/.exec(bare)?.[0] : undefined;
    const stop = Math.max(end, open ? quotedEnd(text, start + open.length - 1) : end);
    words.push({ value: stop > end ? text.slice(start, stop) : value, span: cursor.input.span(start, stop) });
    cursor.seek(stop);
  }
}

function toInput({ cursor, span }: Line, word: Text | undefined): Input {
  if (!word || word.value === '@') return { kind: 'previous', span: word?.span ?? span };
  const token: Token = tokenAt(word.value, 0);
  if (token.kind !== 'word' || tokenAt(word.value, token.end).kind !== 'end') {
    const message = `expected a relation's alias, found '${word.value}'`;
    cursor.refuse({ code: 'bad-command', message, hint: 'assign the result to an alias first' }, word.span);
  }
  return { kind: 'alias', name: cursor.mask?.relation(token.text, false) ?? token.text, span: word.span };
}

function buildDescribe(line: Line): Command {
  const [word] = line.words;
  const [, outer, nested] = /^(\w+)(?:::|\.)(\w+)$/.exec(word?.value ?? '') ?? [];
  const input = toInput(line, word && { value: outer ?? word.value, span: word.span });
  return { kind: 'describe', input, nested, span: line.span };
}

function buildRegister({ words: [path, using, language, as, namespace], span }: Line): Command | undefined {
  const fits = (keyword: Text | undefined, wanted: string, value: Text | undefined): boolean =>
    !keyword || (keyword.value.toLowerCase() === wanted && value !== undefined);
  if (!path || !fits(using, 'using', language) || !fits(as, 'as', namespace)) return undefined;
  return { kind: 'register', path, language, namespace: namespace?.value, span };
}

interface Options {
  readonly params: string[];
  readonly paramFiles: string[];
  readonly values: Map<string, Text>;
  /** The one word that is not an option. */
  subject?: Text;
}

function readOptions(words: readonly Text[], valued: readonly string[], flags: readonly string[]): Options | undefined {
  const options: Options = { params: [], paramFiles: [], values: new Map() };
  const rest = words.values();
  for (const word of rest) {
    const option = word.value.toLowerCase();
    if (!option.startsWith('-') && !options.subject) {
      options.subject = word;
      continue;
    }
    const takesValue = option === '-param' || option === '-param_file' || valued.includes(option);
    const value = takesValue ? rest.next().value : flags.includes(option) && word;
    if (!value) return undefined;
    if (option === '-param') options.params.push(value.value);
    else if (option === '-param_file') options.paramFiles.push(value.value);
    else options.values.set(option, value);
  }
  return options;
}

function buildCall(kind: 'exec' | 'run', { words, span, parameters }: Line): Command | undefined {
  const options = readOptions(words, [], []);
  if (!options || (kind === 'run' && !options.subject)) return undefined;
  const { params, paramFiles, subject: script } = options;
  return { kind, script, params, paramFiles, inherited: new Map(script ? parameters.entries() : []), span };
}

function buildExplain(kind: 'explain' | 'illustrate', line: Line): Command | undefined {
  const options = readOptions(line.words, ['-script', '-out'], ['-brief', '-dot', '-xml']);
  if (!options) return undefined;
  const { params, paramFiles, values, subject } = options;
  const script = values.get('-script');
  return {
    kind,
    input: script && !subject ? undefined : toInput(line, subject),
    script,
    out: values.get('-out'),
    format: values.has('-dot') ? 'dot' : values.has('-xml') ? 'xml' : 'text',
    brief: values.has('-brief'),
    params,
    paramFiles,
    span: line.span,
  };
}
