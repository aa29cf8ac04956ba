import type { Example, Problem } from '../../diagnostics/troubles.ts';

const SEPARATORS: Readonly<Record<string, string>> = {
  ',': "','",
  '\t': "'\\t'",
  ';': "';'",
  '|': "'|'",
  '\u0001': "'\\u0001'",
};
const CSV_LOADER = 'org.apache.pig.piggybank.storage.CSVExcelStorage';
/** The lines that a title, a blank line and a header take. */
const TOP = 3;
const NUMBERS = ['int', 'long', 'float', 'double', 'biginteger', 'bigdecimal'];
const DATE_SPELLINGS: readonly [RegExp, string][] = [
  [/^\d{4}\/\d\d?\/\d\d?/, "'yyyy/MM/dd'"],
  [/^(?:1[3-9]|[23]\d)\/\d\d?\/\d{4}/, "'dd/MM/yyyy'"],
  [/^\d\d?\/(?:1[3-9]|[23]\d)\/\d{4}/, "'MM/dd/yyyy'"],
  [/^\d\d?\/\d\d?\/\d{4}/, "'MM/dd/yyyy' or 'dd/MM/yyyy'"],
  [/^\d\d?\.\d\d?\.\d{4}/, "'dd.MM.yyyy'"],
  [/^\d\d?-\d\d?-\d{4}/, "'dd-MM-yyyy'"],
  [/^\d\d?-[A-Za-z]{3}-\d{4}/, "'dd-MMM-yyyy'"],
  [/^\d\d?\/[A-Za-z]{3}\/\d{4}/, "'dd/MMM/yyyy'"],
];

/** What is known of the LOAD that a problem came up in. */
export interface Input {
  readonly delimiter?: string;
  /** The number of fields in its schema. */
  readonly width?: number;
  /** Rows are checked before any FILTER, so that is no fix. */
  readonly isStrict: boolean;
}

const csvLoader = ({ delimiter = ',' }: Input, rest = ''): string =>
  `${CSV_LOADER}(${SEPARATORS[delimiter] ?? "','"}${rest})`;
const drop = ({ isStrict }: Input): string => (isStrict ? 'remove it from the file' : 'FILTER it out');
const skipHeader = (input: Input): string =>
  `${drop(input)}, or load with ${csvLoader(input, ", 'NO_MULTILINE', 'UNIX', 'SKIP_INPUT_HEADER'")}`;
const unquote = (input: Input): string => `PigStorage knows no quoting: load with ${csvLoader(input)}`;
const isFirstLine = ({ place }: Example): boolean => place?.from === 0 && place.line === 1;

function otherSeparator(text: string, { delimiter, width = 2 }: Input): string | undefined {
  if (delimiter === undefined || text.includes(delimiter)) return undefined;
  const counts = Object.keys(SEPARATORS).map((separator) => ({ separator, fields: text.split(separator).length }));
  const best =
    counts.find(({ fields }) => fields === width && fields > 1) ??
    counts.find(({ fields }) => fields >= Math.max(width, 2));
  return (
    best && `the fields seem to be separated by ${SEPARATORS[best.separator]}: make that the loader's first argument`
  );
}

function causeOfCast(type: string, examples: readonly Example[], input: Input): string | undefined {
  const later = examples.filter((example) => !isFirstLine(example));
  const first = <Found>(find: (text: string) => Found | undefined): Found | undefined =>
    [...later, ...examples].map(({ text }) => find(text.trim())).find((found) => found !== undefined);
  const cause = first((text) => {
    if (/^".*"$/.test(text)) return unquote(input);
    if (NUMBERS.includes(type) && /^-?\d{1,3}(?:,\d{3})+\.\d+$/.test(text)) {
      return "it has thousands separators: load it as a chararray, and cast REPLACE(field, ',', '')";
    }
    if (NUMBERS.includes(type) && /^-?\d{1,3}(?:[. \u00a0]\d{3})+,\d+$/.test(text)) {
      return "it has a decimal comma and thousands separators: load it as a chararray, and cast REPLACE(REPLACE(field, '[^0-9,-]', ''), ',', '.')";
    }
    if (NUMBERS.includes(type) && /^-?\d+,\d+$/.test(text) && input.delimiter !== ',' && input.width !== 1) {
      return "it seems to have a decimal comma: load it as a chararray, and cast REPLACE(field, ',', '.')";
    }
    const spelling = type === 'datetime' ? DATE_SPELLINGS.find(([shape]) => shape.test(text))?.[1] : undefined;
    if (spelling)
      return `a datetime must be ISO 8601: load it as a chararray, and use ToDate with a pattern that begins ${spelling}`;
    if (['\\N', 'NULL', 'null', 'NA', 'N/A'].includes(text))
      return `'${text}' seems to stand for a missing value, and then null is right`;
    return (input.width ?? 1) > 1 && /^[\d.,]*$/.test(text) ? undefined : otherSeparator(text, input);
  });
  if (cause !== undefined) return cause;
  if (later.length === 0 && examples.length > 0)
    return `the first line may be a header or a title row: ${skipHeader(input)}`;
  if (
    examples.some(isFirstLine) &&
    examples.every(({ text, place }) => place?.from === 0 && (place.line ?? TOP + 1) <= TOP && /\p{L}/u.test(text))
  ) {
    return `the file may begin with a title row and a header: ${input.isStrict ? 'remove them from it' : 'FILTER them out'}`;
  }
  return type === 'datetime'
    ? 'a datetime must be ISO 8601: for another spelling, use ToDate with a pattern'
    : undefined;
}

/** The likely cause of a problem and its fix, where the examples show one. */
export function causeOf(problem: Problem, examples: readonly Example[], input: Input): string | undefined {
  switch (problem.kind) {
    case 'cast':
      return causeOfCast(problem.type, examples, input);
    case 'short': {
      const separator = otherSeparator(examples.at(-1)?.text ?? '', input);
      if (separator) return separator;
      if (examples.some(({ text }) => text.split('"').length === 2))
        return `a quoted field seems to hold a line break: load with ${csvLoader(input, ", 'YES_MULTILINE'")}`;
      return examples.every(isFirstLine) ? `the first line may be a title row: ${drop(input)}` : undefined;
    }
    case 'long':
      if (examples.some(({ text }) => text.startsWith('"') || text.includes(`${input.delimiter}"`)))
        return unquote(input);
      return undefined;
    case 'blank':
      return input.isStrict
        ? 'remove them from the file'
        : 'to drop them, FILTER by a field that no real row leaves empty';
    case 'not-utf8':
      return 'if the file is Latin-1 or Windows-1252, convert it: iconv -f WINDOWS-1252 -t UTF-8';
    case 'utf16':
      return 'save it as UTF-8, or convert it: iconv -f UTF-16 -t UTF-8';
    case 'binary':
      return 'if it is compressed, end its name in .gz, .bz2 or .zst; otherwise use the loader for its format, or save it as CSV';
    case 'far-year':
      return "load it as a chararray, and use ToDate with a pattern such as 'yyyyMMdd'; save a spreadsheet's dates as text";
    case 'header':
      return skipHeader(input);
    case 'quotes':
      return unquote(input);
    default:
      return undefined;
  }
}
