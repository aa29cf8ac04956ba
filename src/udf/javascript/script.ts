import { compileFunction } from 'node:vm';
import { HOOKS } from './origin.ts';

const DECLARED =
  /\bfunction\s+([\p{ID_Continue}$]+)\s*\(|(?<![\p{ID_Continue}$])([\p{ID_Continue}$]+)\s*\.\s*outputSchema\b/gu;

/** Whether a text is JavaScript with no `import` or `export`. It is not run. */
export function isScript(text: string): boolean {
  try {
    compileFunction(withoutShebang(text));
    return true;
  } catch {
    return false;
  }
}

export const withoutShebang = (text: string): string => text.replace(/^\uFEFF?#!/, '//');

/**
 * Adds a line that hands over the functions of a file that exports nothing, as Pig's scripts do not. A name that was
 * found in a comment or an inner scope does no harm there.
 */
export function withDeclarations(text: string): string {
  const names = new Set(Array.from(text.matchAll(DECLARED), (found) => found[1] ?? found[2]));
  const members = [...names]
    .filter((name) => isScript(`'use strict'; async () => { let ${name}; }`))
    .map((name) => `['${name}', typeof ${name} === 'function' && ${name}]`);
  return `${withoutShebang(text)}\n;${HOOKS.declare}([${members.join(', ')}]);\n`;
}
