/** A usual mistake, known by the text around the token that the grammar has no place for. */
interface Habit {
  /** Matches the text from the token on. */
  readonly at: RegExp;
  /** Matches the end of the text before the token, less its blanks. */
  readonly after?: RegExp;
  /** Matches what the grammar wanted. */
  readonly expected?: RegExp;
  /** `$1` and the like stand for the groups of `at`. */
  readonly hint: string;
}

/** The text on each side of an unexpected token. */
export interface Surroundings {
  readonly before: string;
  readonly from: string;
}

const STATEMENT = /^a statement/;
const OPERATOR = /^an operator|^a statement/;
const END = /^';'/;
const OUTER_JOIN = 'write JOIN a BY key LEFT OUTER, b BY key';

// In each list, the first that fits is taken.

const FROM_SQL: readonly Habit[] = [
  { at: /^select\b/i, hint: 'to choose fields, write b = FOREACH a GENERATE x, y; and to choose rows, FILTER' },
  { at: /^where\b/i, expected: /^BY/, hint: 'write BY in place of WHERE' },
  { at: /^(where|having)\b/i, hint: 'choose rows in a statement of its own: b = FILTER a BY condition;' },
  { at: /^from\b/i, hint: 'a relation is named right after its operator, and a file is read with LOAD' },
  { at: /^by\b/i, after: /\b(co)?group$/i, hint: 'name the relation first: b = GROUP a BY key;' },
  { at: /^by\b/i, after: /\b(order|filter|join|rank)$/i, hint: 'name the relation before BY' },
  { at: /^(\d+)/, after: /\blimit$/i, hint: 'name the relation first: b = LIMIT a $1;' },
  { at: /^(order|group)\s+by\b/i, expected: END, hint: 'each step is a statement of its own: b = $1 a BY key;' },
  { at: /^limit\s+(\d+)/i, expected: END, hint: 'each step is a statement of its own: b = LIMIT a $1;' },
  { at: /^join\b/i, after: /\bcross$/i, hint: 'leave out JOIN: write CROSS a, b' },
  { at: /^(left|right|full|outer)\s+(outer\s+)?join\b/i, hint: OUTER_JOIN },
  { at: /^join\b/i, after: /\b(left|right|full|outer)$/i, hint: OUTER_JOIN },
  { at: /^(\w+\s+)?join\b|^on\b/i, hint: 'write JOIN a BY key, b BY key' },
  { at: /^(\w+)\s+union\b/i, expected: OPERATOR, hint: 'the operator comes first: UNION $1, b' },
  { at: /^all\b/i, after: /\bunion$/i, hint: 'leave out ALL: UNION always keeps duplicates' },
  { at: /^[ir]?like\b/i, hint: "use a regular expression: LIKE 'a%' is MATCHES 'a.*'" },
  { at: /^not\s+[ir]?like\b/i, hint: "use a regular expression: x NOT LIKE 'a%' is NOT (x MATCHES 'a.*')" },
  { at: /^between\b/i, hint: 'write x >= low AND x <= high' },
  { at: /^distinct\b/i, hint: 'DISTINCT is an operator: FOREACH g { d = DISTINCT bag.x; GENERATE COUNT(d); }' },
  { at: /^as\s+(\w+)/i, after: /\bcast\s*\([^()]*$/i, hint: 'a cast is the type in parentheses, as in (long)x' },
  { at: /^\w/, after: /\(\s*(string|varchar|text)\s*\)$/i, hint: 'the type of text is chararray: write (chararray)' },
  { at: /^\w/, after: /\(\s*integer\s*\)$/i, hint: 'the type is called int: write (int)' },
  { at: /^`(\w+)`/, hint: 'a name takes no quotes: write $1' },
  { at: /^'/, after: /'$/, expected: END, hint: "a quote inside a string is written \\'" },
];

const SLIPS: readonly Habit[] = [
  { at: /^grunt>/, hint: "remove the prompt 'grunt>'" },
  { at: /^\/\/|^#/, expected: /^a statement|^';'|GENERATE$/, hint: 'a comment starts with --' },
  { at: /^%/, expected: STATEMENT, hint: 'the directives are %declare and %default' },
  { at: /^for\s+each\b/i, hint: 'FOREACH is one word' },
  { at: /^(as|using|generate|by|into|and|or)\b/i, after: /;$/, hint: "remove the ';' before $1" },
  { at: /^(\w+)\s*(==|:=|<-)/, expected: STATEMENT, hint: "an alias is assigned with one '=': $1 = ..." },
  { at: /^(\w+)\s+(load|foreach|filter|group|order)\b/i, expected: STATEMENT, hint: "add '=': $1 = $2 ..." },
  { at: /^[a-z]\w*[-. ][\w. -]*=/i, expected: STATEMENT, hint: 'a name has only letters, digits and underscores' },
  { at: /^\d\w*\s*=(?!=)|^_/, hint: 'a name must start with a letter' },
  { at: /^=/, after: /[=!]=$/, hint: "the comparisons are '==' and '!='" },
  { at: /^=>/, expected: END, hint: "write '>='" },
  { at: /^[<>]/, after: /\bby\b[^;]*[<>]=?\s*\w+$/i, hint: 'comparisons do not chain: write a < x AND x < b' },
  { at: /^:(\w+)/, after: /\w$/, expected: END, hint: 'after a JOIN, a field is written with two colons: alias::$1' },
  { at: /^\[\s*'/, expected: END, hint: "a map is read with #, as in m#'key'" },
  { at: /^\[\s*(\d+)/, expected: END, hint: 'a tuple is read by position, as in t.$$$1' },
  { at: /^\./, after: /\bdistinct\s+\w+$/i, hint: 'DISTINCT takes whole rows: choose the fields with FOREACH first' },
  { at: /^,/, expected: /^BY$/, hint: 'each relation has its own BY: JOIN a BY key, b BY key' },
  { at: /^[;,]/, expected: /^BY or ALL/, after: /,\s*\S+$/, hint: 'several keys go in parentheses: BY (x, y)' },
  { at: /^[;)]/, after: /,$/, hint: 'remove the last comma' },
  { at: /^\)/, expected: END, hint: "this ')' closes nothing" },
  { at: /^;/, expected: /'([)\]}])'$/, hint: 'a bracket is still open here' },
  { at: /^'(\w+)'/, expected: /^a (field name|relation)/, hint: 'a name takes no quotes: write $1' },
  { at: /^([\w./*-]+)/, expected: /^a path in/, hint: "write '$1'" },
  { at: /^(to|in)\b/i, expected: /^INTO/, hint: 'write INTO in place of $1' },
  {
    at: /^(int|long|float|double|chararray|bytearray|boolean|datetime)\b/i,
    expected: /^',' or '\)'/,
    hint: 'a colon goes between a name and its type, as in x:$1',
  },
  { at: /^([a-z]\w*)/i, expected: /^',' or/, hint: "add ',' before $1, or close the bracket" },
  { at: /^([a-z]\w*)\s*[,;]/i, after: /\bgenerate\b[^;]*$/i, expected: END, hint: "write AS $1, or add ',' before it" },
  { at: /^(\w+\s*[,;(]|[$*])/, expected: /^GENERATE/, hint: 'write FOREACH relation GENERATE x, y' },
  { at: /^}/, expected: /or GENERATE$/, hint: 'a block ends with a GENERATE, which gives its result' },
  { at: /^/, expected: /END$/, hint: 'write CASE WHEN condition THEN x ELSE y END' },
];

export function sqlHabitHint(around: Surroundings, expected: string): string | undefined {
  return hintOf(FROM_SQL, around, expected);
}

export function slipHint(around: Surroundings, expected: string): string | undefined {
  return hintOf(SLIPS, around, expected);
}

function hintOf(habits: readonly Habit[], { before, from }: Surroundings, wanted: string): string | undefined {
  const habit = habits.find(
    ({ at, after, expected }) => at.test(from) && after?.test(before) !== false && expected?.test(wanted) !== false,
  );
  return habit?.at.exec(from)?.[0].replace(habit.at, habit.hint);
}
