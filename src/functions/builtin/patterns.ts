import { PigError } from '../../diagnostics/diagnostic.ts';
import type { Call } from '../../values/signature.ts';
import { bagOf, CHARARRAY, INT, OPEN_TUPLE, tupleOf } from '../../values/types.ts';
import type { Tuple, Value } from '../../values/value.ts';
import type { FunctionDefinition, FunctionTable, Implementation, TaskContext } from '../definition.ts';
import { type Overload, scalar } from '../overloads.ts';
import { compileJavaRegex, type Regex, replaceAll, searcherFor, split } from '../regex/index.ts';
import { byLast, flagOption } from './arguments.ts';
import { BARE_BAG, bagOfItems } from './results.ts';

const TEXT_AND_PATTERN = { text: CHARARRAY, pattern: CHARARRAY };

/** Turns a malformed pattern or replacement into a warning and null. */
function forgiving<Args extends unknown[]>(
  context: TaskContext,
  run: (...args: Args) => Value,
): (...args: Args) => Value {
  return (...args) => {
    try {
      return run(...args);
    } catch (error) {
      if (!(error instanceof PigError) || error.diagnostic.code === 'text-too-long') throw error;
      const part = error.diagnostic.code === 'bad-replacement' ? 'replacement' : 'pattern';
      context.warn(`a text was given with a malformed ${part}`);
      return null;
    }
  };
}

function regexOf(call: Call, wholeByDefault: boolean): (pattern: string) => Regex {
  const mode = flagOption(call, 0, wholeByDefault) ? 'whole' : 'find';
  return byLast((pattern) => compileJavaRegex(pattern, mode));
}

function noSuchGroup(name: string, pattern: string, group: number): PigError {
  return new PigError('no-such-group', `${name} needs group ${group}, which the pattern '${pattern}' does not have`, {
    hint: 'each pair of parentheses makes a group, and they count from 1',
  });
}

function extract(_: TaskContext, call: Call): Implementation {
  const regex = regexOf(call, false);
  return (text: string, pattern: string, group: number): Value => {
    const match = regex(pattern).exec(text);
    if (match !== null && group < 0) throw noSuchGroup('REGEX_EXTRACT', pattern, group);
    if (match !== null && group < match.length) return match[group] ?? null;
    return null;
  };
}

function extractAll(_: TaskContext, call: Call): Implementation {
  const regex = regexOf(call, true);
  return (text: string, pattern: string): Tuple | null => {
    const match = regex(pattern).exec(text);
    if (match === null) return null;
    const groups: Value[] = [];
    for (let group = 1; group < match.length; group++) groups.push(match[group] ?? null);
    return groups;
  };
}

function search(text: string, pattern: string): Value {
  const found: Value[] = [];
  searcherFor(pattern)(text, (match) => {
    if (match.length < 2) throw noSuchGroup('REGEX_SEARCH', pattern, 1);
    found.push(match[1] ?? null);
    return true;
  });
  return found.length === 0 ? null : bagOfItems(found);
}

function splitting(
  summary: string,
  returns: Overload['returns'],
  wrap: (pieces: string[]) => Value,
): FunctionDefinition {
  const create = (context: TaskContext): Implementation =>
    forgiving(context, (text: string, pattern = '\\s', limit = 0) => wrap(split(text, pattern, limit)));
  return scalar(
    summary,
    { takes: { text: CHARARRAY }, returns, create },
    { takes: TEXT_AND_PATTERN, returns, create },
    { takes: { ...TEXT_AND_PATTERN, limit: INT }, returns, create },
  );
}

export const patterns = (): FunctionTable => ({
  REPLACE: scalar('Replaces every match of a pattern. In the replacement, `$1` stands for the first group.', {
    takes: { ...TEXT_AND_PATTERN, replacement: CHARARRAY },
    returns: CHARARRAY,
    create: (context) => forgiving(context, replaceAll),
  }),
  REGEX_EXTRACT: scalar(
    "Gives a group of the first match, or null. Defined with `('true')`, the pattern must match the whole text.",
    { takes: { ...TEXT_AND_PATTERN, group: INT }, returns: CHARARRAY, create: extract },
  ),
  REGEX_EXTRACT_ALL: scalar(
    "Gives all the groups if the pattern matches the whole text, or null. Defined with `('false')`, a part will do.",
    { takes: TEXT_AND_PATTERN, returns: OPEN_TUPLE, create: extractAll },
  ),
  REGEX_SEARCH: scalar('Gives the first group of every match, or null if there is no match.', {
    takes: TEXT_AND_PATTERN,
    returns: bagOf(tupleOf([{ name: 'match', type: CHARARRAY }])),
    run: search,
  }),
  STRSPLIT: splitting(
    'Splits text into a tuple at a pattern, by default white space. Empty last pieces are dropped unless there is a limit.',
    OPEN_TUPLE,
    (pieces) => pieces,
  ),
  STRSPLITTOBAG: splitting('Splits text as STRSPLIT does, into a bag.', BARE_BAG, bagOfItems),
});
