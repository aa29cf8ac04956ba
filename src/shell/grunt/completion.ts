import { type Dirent, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { CompleterResult } from 'node:readline';
import { PigError } from '../../diagnostics/diagnostic.ts';
import { formatNames } from '../../formats/table.ts';
import { systemCode } from '../../fs/errors.ts';
import { isFolder } from '../../fs/operations.ts';
import { leadsAway, localPath } from '../../fs/paths.ts';
import { BUILTIN } from '../../functions/definition.ts';
import { SECTIONS } from '../../functions/table.ts';
import { commandKeywords } from '../../syntax/commands.ts';
import { isName, type Token, tokenAt } from '../../syntax/lexer.ts';
import { operatorKeywords } from '../../syntax/operators.ts';

/** What the user has defined so far. */
export interface Names {
  aliases(): readonly string[];
  fieldsOf(alias: string): readonly string[];
  functionNames(): readonly string[];
}

interface Choices {
  readonly names?: readonly string[];
  /** Offered in the case that the user has begun in. */
  readonly keywords?: readonly string[];
}

const STATEMENTS = 'store split assert define import';
const BEFORE_ALIAS = String.raw`store split assert dump describe explain illustrate onschema \d \de \e \i`;
const AFTER_OPERAND = `all and arrange as asc by dense desc else end full generate if in inner into is left matches not
  or otherwise outer parallel partition right then through using when`;
const OPERANDS = 'case false flatten generate not null true';
const TYPES = 'bag bigdecimal biginteger boolean bytearray chararray datetime double float int long map tuple';
const BEFORE_PATH = 'load into import';
const PATH_COMMAND =
  /^\s*(?:cat|cd|copyFromLocal|copyToLocal|cp|exec|fs|ls|mkdir|mv|register|rmf?|run|sh)\s(?!\s*=)|\s-(?:script|out)\s+\S*$/i;

const words = (text: string): string[] => text.split(/\s+/);

/** The tokens of the last statement, and whether it ends inside a block. */
function lastStatement(text: string): { tokens: Token[]; isNested: boolean } {
  let tokens: Token[] = [];
  let depth = 0;
  for (let token = tokenAt(text, 0); token.kind !== 'end'; token = tokenAt(text, token.end)) {
    depth += Number(token.key === '{') - Number(token.key === '}');
    if (token.key === ';' && depth <= 0) tokens = [];
    else tokens.push(token);
  }
  return { tokens, isNested: depth > 0 };
}

function builtInFunctions(): string[] {
  return SECTIONS.flatMap(({ javaPackage, functions }) =>
    Object.keys(functions()).map((name) => (javaPackage === BUILTIN ? name : `${javaPackage}.${name}`)),
  );
}

function pathsFrom(typed: string, folder: string): CompleterResult {
  const cut = typed.lastIndexOf('/') + 1;
  const start = typed.slice(cut);
  // A key must not wait for a server.
  if (leadsAway(typed, folder)) return [[], start];
  try {
    const parent = localPath(typed.slice(0, cut) || '.', folder);
    const leadsOn = (entry: Dirent): boolean =>
      entry.isDirectory() || (entry.isSymbolicLink() && isFolder(join(parent, entry.name)));
    const found = readdirSync(parent, { withFileTypes: true })
      .filter(({ name }) => name.startsWith(start) && (start !== '' || !name.startsWith('.')) && !/\p{Cc}/u.test(name))
      .map((entry) => entry.name + (leadsOn(entry) ? '/' : ''));
    return [found.sort(), start];
  } catch (error) {
    if (error instanceof PigError || systemCode(error) !== undefined) return [[], start];
    throw error;
  }
}

/** `tokens` are those before the word being typed. */
function choicesAfter(tokens: readonly Token[], isNested: boolean, typed: string, known: Names): Choices {
  const aliases = known.aliases();
  const operators = operatorKeywords();
  const last = tokens.at(-1);
  if (last === undefined) return { names: aliases, keywords: [...commandKeywords(), ...words(STATEMENTS)] };
  if (last.key === 'using') return { names: [...formatNames(), ...known.functionNames()] };
  if (last.key === ':') return { keywords: words(TYPES) };
  if (last.key === '=' && !isNested) return { keywords: operators };

  const inputs = tokens.filter(({ text }, at) => aliases.includes(text) && tokens[at + 1]?.key !== '=');
  const fields = inputs.flatMap(({ text }) => known.fieldsOf(text));
  // A field that a JOIN has named `a::x` also answers to `x`, and a grouped bag has the fields of its alias.
  const short = fields.map((field) => field.replace(/^.*::/, ''));
  const locals = tokens.filter((_, at) => at > 0 && tokens[at + 1]?.key === '=').map(({ text }) => text);
  const bags = isNested ? short.filter((field) => aliases.includes(field)) : [];
  const inScope = [...fields, ...short, ...locals, ...bags.flatMap((bag) => known.fieldsOf(bag))];

  const isGroupField = last.key === 'group' && tokens.at(-2)?.key !== '=';
  const takesAlias = [...operators, ...words(BEFORE_ALIAS)].includes(last.key) && !isGroupField;
  if (takesAlias) return { names: isNested ? inScope : last.key === 'load' ? [] : aliases };
  const endsOperand = isName(last) || isGroupField || !['word', 'symbol'].includes(last.kind) || last.key === ')';
  if (endsOperand && !/^(?:when|then|else)$/.test(last.key)) return { keywords: words(AFTER_OPERAND) };
  const listsAliases = last.key === ',' && tokens.some(({ key }) => /^(?:join|cogroup|cross|union)$/.test(key));
  if (typed === '') return { names: listsAliases ? aliases : inScope };
  const members = /^(\w+)\./.exec(typed)?.[1];
  const ofAlias = members !== undefined && aliases.includes(members) ? known.fieldsOf(members) : [];
  const functions = [...known.functionNames(), ...builtInFunctions()];
  return {
    names: [
      ...inScope,
      ...aliases,
      ...ofAlias.map((field) => `${members}.${field}`),
      // Class names would crowd out a field that starts with an o.
      ...functions.filter((name) => !name.startsWith('org.') || typed.startsWith('org')),
    ],
    keywords: [...words(OPERANDS), ...(last.key === '(' ? words(TYPES) : []), ...(isNested ? operators : [])],
  };
}

function matching({ names = [], keywords = [] }: Choices, typed: string): string[] {
  const isLower = /^[a-z]/.test(typed);
  const all = [...new Set([...names, ...keywords.map((word) => (isLower ? word : word.toUpperCase()))])].sort();
  // With no match as typed, the case is corrected: `upp` gives UPPER.
  const starts = all.map((name) => name.slice(0, typed.length));
  const start = starts.includes(typed) ? typed : starts.find((text) => text.toLowerCase() === typed.toLowerCase());
  return all.filter((_, at) => starts[at] === start);
}

/** The ways to finish the word that `text` ends in, and that word. `text` includes the statement's earlier lines. */
export function complete(text: string, known: Names, folder: string): CompleterResult {
  const { tokens, isNested } = lastStatement(text);
  const last = tokens.at(-1);
  const isPathCommand = PATH_COMMAND.test(text.slice(tokens.at(0)?.start ?? text.length));
  if (last?.kind === 'unclosed' && !(isPathCommand && last.text.startsWith('/'))) {
    const isPath = isPathCommand || words(BEFORE_PATH).includes(tokens.at(-2)?.key ?? '');
    return isPath && last.text.startsWith("'") ? pathsFrom(last.text.replace(/^'(?:.*,)?/, ''), folder) : [[], ''];
  }
  if (isPathCommand) return pathsFrom(text.split(/\s/).at(-1) ?? '', folder);
  const lastWord = text.split(/[^\w.:]|(?<!:):(?!:)/).at(-1) ?? '';
  const before = tokens.filter(({ start }) => start < text.length - lastWord.length);
  return [matching(choicesAfter(before, isNested, lastWord, known), lastWord), lastWord];
}
