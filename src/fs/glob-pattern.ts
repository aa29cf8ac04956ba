import { PigError } from '../diagnostics/diagnostic.ts';

const MAX_ALTERNATIVES = 100_000;
const MAX_BRACE_DEPTH = 100;

function malformed(pattern: string, reason: string): PigError {
  return new PigError('bad-glob', `the pattern '${pattern}' ${reason}`, {
    hint: 'write \\\\ before a [ or a { that is part of a name',
  });
}

/** Whether the text has any of Hadoop's glob syntax. */
export function isGlob(text: string): boolean {
  return /[*?[{\\]/.test(text);
}

/** Splits a list of locations at the commas outside braces. */
export function splitList(list: string): string[] {
  const parts: string[] = [];
  let [start, depth] = [0, 0];
  for (let at = 0; at < list.length; at++) {
    if (list[at] === '\\') at++;
    else if (list[at] === '{') depth++;
    else if (list[at] === '}' && depth > 0) depth--;
    else if (list[at] === ',' && depth === 0) {
      parts.push(list.slice(start, at));
      start = at + 1;
    }
  }
  return [...parts, list.slice(start)];
}

/** The patterns with no braces that a pattern stands for. */
export function expandBraces(pattern: string): string[] {
  const open: { prefixes: string[]; finished: string[] }[] = [];
  let current = [''];
  for (const [token] of pattern.matchAll(/\\.?|[{,}]|[^\\{,}]+/gs)) {
    const group = open.at(-1);
    if (token === '{') {
      if (open.push({ prefixes: current, finished: [] }) > MAX_BRACE_DEPTH) {
        throw malformed(pattern, `nests braces more than ${MAX_BRACE_DEPTH} deep`);
      }
      current = [''];
    } else if (group !== undefined && (token === ',' || token === '}')) {
      for (const text of current) group.finished.push(text);
      if (group.prefixes.length * group.finished.length > MAX_ALTERNATIVES) {
        throw new PigError('bad-glob', `the pattern '${pattern}' has more than ${MAX_ALTERNATIVES} alternatives`);
      }
      current = [''];
      if (token === '}') {
        open.pop();
        current = group.prefixes.flatMap((prefix) => group.finished.map((text) => prefix + text));
      }
    } else {
      current = current.map((text) => text + token);
    }
  }
  if (open.length > 0) throw malformed(pattern, 'has a { with no }');
  return current;
}

/** A test of one character, or `*`. */
type Step = '*' | ((character: string) => boolean);

function classStep(pattern: string, token: string): Step {
  const negated = token[1] === '^' || token[1] === '!';
  const members = token.slice(negated ? 2 : 1, -1).matchAll(/\\?(.)(?:-\\?(.))?/gsu);
  const ranges = Array.from(members, ([, low, high]) => [low, high ?? low]);
  if (ranges.length === 0) throw malformed(pattern, 'has an empty [ ]');
  if (ranges.some(([low, high]) => low > high)) throw malformed(pattern, 'has a range that runs backwards');
  return (character) => ranges.some(([low, high]) => low <= character && character <= high) !== negated;
}

function stepOf(pattern: string, token: string): Step {
  if (token === '*') return '*';
  if (token === '?') return () => true;
  if (token === '[') throw malformed(pattern, 'has a [ with no ]');
  if (token === '\\') throw malformed(pattern, 'ends with a backslash');
  if (token.startsWith('[')) return classStep(pattern, token);
  const literal = token.startsWith('\\') ? token.slice(1) : token;
  return (character) => character === literal;
}

/** Tests names against a pattern with no braces or slashes. A regular expression would backtrack on many stars. */
export function nameMatcher(pattern: string): (name: string) => boolean {
  const tokens = pattern.matchAll(/\\.|\[(?:\\.|[^\]\\])*\]|./gsu);
  const steps = Array.from(tokens, ([token]) => stepOf(pattern, token));
  return (name) => {
    const characters = Array.from(name);
    let [next, afterStar, starEnd] = [0, -1, 0];
    for (let at = 0; at < characters.length; ) {
      const step = steps.at(next++);
      if (step === '*') [afterStar, starEnd] = [next, at];
      else if (step?.(characters[at])) at++;
      else if (afterStar < 0) return false;
      else [next, at] = [afterStar, ++starEnd];
    }
    return steps.slice(next).every((step) => step === '*');
  };
}
