/** Brackets, casts, signs and inline operators inside one another. */
export const MAX_NESTING = 400;
/** The height of an expression, to which each step of a chain such as `a + b + c` adds. AND and OR chains are flat. */
export const MAX_HEIGHT = 1000;
/** Macro calls and imports inside one another. */
export const MAX_EXPANSION_DEPTH = 64;
export const MAX_MACRO_CALLS = 20_000;
/** Characters that parameters and macros may add to one script. */
export const MAX_ADDED_TEXT = 16_000_000;
/** Past this many, further errors are seldom independent ones. */
export const MAX_ERRORS = 20;
export const MAX_MISSING_PARAMETERS = 200;
