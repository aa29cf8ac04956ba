export { compileJavaRegex, type Regex, searcherFor } from './compile.ts';
export { matcherFor } from './matcher.ts';
export { replaceAll, replaceFirst } from './replace.ts';
export { split } from './split.ts';
export { wildcardTest } from './wildcards.ts';
