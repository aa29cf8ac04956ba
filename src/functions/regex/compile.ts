import { PigError } from '../../diagnostics/diagnostic.ts';
import { cached } from './cache.ts';
import { badPattern } from './scanner.ts';
import { type Translation, translate } from './translate.ts';

export type Regex = Pick<RegExp, 'exec' | 'test'>;

const wholeRegex = cached((pattern) => guarded(pattern, build(pattern, translate(pattern), 'whole')));
const findRegex = cached((pattern) => guarded(pattern, build(pattern, translate(pattern), 'find')));

/**
 * A RegExp that matches as Java's `matches` or `find` does, with Java's group numbers. It is not global, so it keeps
 * no state between calls. Recent patterns are cached. A malformed one throws `bad-pattern`.
 */
export function compileJavaRegex(pattern: string, mode: 'whole' | 'find'): Regex {
  return mode === 'whole' ? wholeRegex(pattern) : findRegex(pattern);
}

/** Calls `visit` with each match that Java's `find` gives in turn, for as long as it returns true. */
export type Searcher = (text: string, visit: (match: RegExpExecArray) => boolean) => void;

export const searcherFor: (pattern: string) => Searcher = cached((pattern) => {
  const translation = translate(pattern);
  const regex = build(pattern, translation, 'global');
  const { exec } = guarded(pattern, regex);
  return (text, visit) => {
    for (let from = 0, lastEnd = 0; from <= text.length; ) {
      // Cutting the text where the last match ended makes its start stand for `\G`.
      const cut = translation.continues ? lastEnd : 0;
      regex.lastIndex = from - cut;
      const match = exec(cut === 0 ? text : text.slice(cut));
      if (match === null) return;
      match.index += cut;
      // V8 can find an empty match inside a surrogate pair.
      const splitsPair = match[0] === '' && isPairAt(text, match.index - 1);
      if (!splitsPair && !visit(match)) return;
      lastEnd = match.index + match[0].length;
      from = match[0] !== '' ? lastEnd : lastEnd + (isPairAt(text, lastEnd) ? 2 : 1);
    }
  };
});

/** V8 throws a RangeError when a match has too many places to go back to. */
function guarded(pattern: string, regex: RegExp): Regex {
  const explained = (error: unknown, text: string): unknown =>
    error instanceof RangeError
      ? new PigError('text-too-long', `a text of ${text.length} characters is too long for the pattern '${pattern}'`, {
          hint: "repeat a character class, as in '[ab]*', and not a group, as in '(a|b)*'",
        })
      : error;
  return {
    exec(text: string): RegExpExecArray | null {
      try {
        return regex.exec(text);
      } catch (error) {
        throw explained(error, text);
      }
    },
    test(text: string): boolean {
      try {
        return regex.test(text);
      } catch (error) {
        throw explained(error, text);
      }
    },
  };
}

function isPairAt(text: string, index: number): boolean {
  return (text.codePointAt(index) ?? 0) > 0xffff;
}

function build(pattern: string, translation: Translation, mode: 'whole' | 'find' | 'global'): RegExp {
  const source = mode === 'whole' ? `^(?:${translation.source})$` : translation.source;
  const flags = `v${translation.ignoreCase ? 'i' : ''}${mode === 'global' ? 'g' : ''}`;
  try {
    const regex = new (withoutGroups(translation.addedGroups))(source, flags);
    // V8 compiles on first use, and only then finds that a pattern is too large.
    regex.test('');
    return regex;
  } catch {
    throw badPattern(pattern, 'it is too large or too deeply nested');
  }
}

/** A kind of RegExp whose matches leave out some groups. */
function withoutGroups(groups: readonly number[]): new (source: string, flags: string) => RegExp {
  if (groups.length === 0) return RegExp;
  const lastFirst = groups.toReversed();
  return class extends RegExp {
    override exec(text: string): RegExpExecArray | null {
      const match = super.exec(text);
      for (const group of lastFirst) match?.splice(group, 1);
      return match;
    }
  };
}
