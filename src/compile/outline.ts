/**
 * Beyond this many columns or branches, each is handled by a call. V8 takes long to optimise a large function, and never
 * optimises one of more than 60 KB of bytecode.
 */
export const isWide = (items: readonly unknown[]): boolean => items.length > 48;

const DECLARATION = /(?:const|let) (\w+\$\d+)|^\s*(\w+\$\d+):/gm;
/** A generated name, or a whole number that could be a column's index or an offset. */
const VARYING = /\w+\$\d+|(?<![\w.$]|e[+-])[1-9]\d{1,8}(?![\w.])/g;

/** Turns statements into a function and its arguments. Columns that are handled alike give the same function. */
export function outline(body: string): { source: string; args: string[] } {
  const locals = new Map(
    [...body.matchAll(DECLARATION)].map((found, index) => [found[1] ?? found[2], `local${index}`]),
  );
  const parameters = new Map<string, string>();
  const renamed = body.replace(VARYING, (token) => {
    if (!locals.has(token) && !parameters.has(token)) parameters.set(token, `given${parameters.size}`);
    return locals.get(token) ?? parameters.get(token) ?? token;
  });
  return { source: `(${[...parameters.values()].join(', ')}) => {\n${renamed}\n}`, args: [...parameters.keys()] };
}
