import { cached } from './cache.ts';
import { compileJavaRegex } from './compile.ts';
import { constantPatternAsJava } from './plain-pattern.ts';

type Matcher = (text: string) => boolean;

/** Literal text between `.*` wildcards, as in `.*error.*`. */
const WILDCARDS = /^(?:[^\\.*+?|&^$"()[\]{}]|\.\*)*$/;

const fieldMatcher = cached((pattern): Matcher => {
  const regex = compileJavaRegex(pattern, 'whole');
  return (text) => regex.test(text);
});

const constantMatcher = cached((pattern) =>
  WILDCARDS.test(pattern) ? wildcardMatcher(pattern.split('.*')) : fieldMatcher(constantPatternAsJava(pattern)),
);

/** The test that MATCHES makes. Pig reads a constant pattern a little differently from one that comes from a field. */
export function matcherFor(pattern: string, origin: 'constant' | 'field' = 'constant'): Matcher {
  return origin === 'constant' ? constantMatcher(pattern) : fieldMatcher(pattern);
}

/** Searches for each piece in turn, which never backtracks. */
function wildcardMatcher(pieces: readonly string[]): Matcher {
  const first = pieces[0];
  if (pieces.length === 1) return (text) => text === first;
  const middle = pieces.slice(1, -1);
  const last = pieces[pieces.length - 1];
  return (text) => {
    if (!text.startsWith(first) || !text.endsWith(last)) return false;
    let at = first.length;
    for (const piece of middle) {
      at = text.indexOf(piece, at);
      if (at < 0) return false;
      at += piece.length;
    }
    return at <= text.length - last.length;
  };
}
