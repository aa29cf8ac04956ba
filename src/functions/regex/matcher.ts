import { cached } from './cache.ts';
import { compileJavaRegex } from './compile.ts';
import { constantPatternAsJava } from './plain-pattern.ts';

type Matcher = (text: string) => boolean;

const fieldMatcher = cached((pattern): Matcher => {
  const regex = compileJavaRegex(pattern, 'whole');
  return (text) => regex.test(text);
});

const constantMatcher = cached((pattern) => fieldMatcher(constantPatternAsJava(pattern)));

/** The test that MATCHES makes. Pig reads a constant pattern a little differently from one that comes from a field. */
export function matcherFor(pattern: string, origin: 'constant' | 'field' = 'constant'): Matcher {
  return origin === 'constant' ? constantMatcher(pattern) : fieldMatcher(pattern);
}
