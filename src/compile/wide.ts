import type { Code } from './code.ts';

// V8 never optimises a function of more than 60 KB of bytecode, so wide rows are handled in parts, each a closure.

const WIDE = 48;
const PART = 24;

/** Undefined for a list that is short enough to be handled whole. */
export function partsOf<Item>(items: readonly Item[]): Item[][] | undefined {
  if (items.length <= WIDE) return undefined;
  return Array.from({ length: Math.ceil(items.length / PART) }, (_, part) =>
    items.slice(part * PART, (part + 1) * PART),
  );
}

/** Runs code here, but in a function of its own. `body` may give an expression, and this then gives its value's name. */
export function apart(code: Code, body: () => string | undefined): string {
  const name = code.name('part');
  code.block('guard', `const ${name} = () =>`, () => code.line(`return ${body() ?? 0};`));
  return code.const(`${name}()`);
}
