import type { Problem } from '../../diagnostics/troubles.ts';
import { compileJavaRegex, type Regex } from '../../functions/regex/index.ts';
import { canSplit } from '../byte-source.ts';
import type { FormatDefinition, Loader, Reading } from '../definition.ts';
import { LineReader } from '../line-reader.ts';
import { lineText } from './lines.ts';
import { checkCount } from './options.ts';
import { asColumns, type RowSource, StringRows, textRecord } from './text-rows.ts';

const UNMATCHED: Problem = { kind: 'record', message: 'the line did not match the pattern, and was skipped' };

const WORD = '(\\S+)';
const CLIENT_AND_TIME = [WORD, WORD, WORD, '.(\\S+\\s+\\S+).'];
const COMMON_LOG = [...CLIENT_AND_TIME, `.${WORD}`, WORD, '(\\S+.\\S+).', WORD, WORD];
const COMBINED_LOG = [...CLIENT_AND_TIME, `"${WORD}`, '(.+?)', '(HTTP[^"]+)"', WORD, WORD, '"([^"]*)"', '"(.*)"'];

function matchedRows(regex: Regex, reading: Reading): RowSource {
  const lines = new LineReader(undefined, reading);
  const rows = new StringRows();
  return function* (split) {
    for (lines.open([split]); lines.next(); ) {
      for (let row = lines.firstRow; row < lines.endRow; row++) {
        const match = regex.exec(lineText(row));
        if (match === null) reading.report(UNMATCHED, () => lines.exampleAt(row));
        else if (rows.add(match.slice(1), lines.lineOf(row))) yield* rows.drain();
      }
      yield* rows.drain();
    }
  };
}

/** A record has the groups of its line's first match. */
function regexLoader(pattern: string): Loader {
  const regex = compileJavaRegex(pattern, 'find');
  // An empty first choice always matches, which shows the number of groups.
  const groups = (compileJavaRegex(`|${pattern}`, 'find').exec('')?.length ?? 1) - 1;
  return {
    kind: 'records',
    signature: () => ({ record: textRecord(groups) }),
    splits: canSplit,
    columns: (reading) => asColumns(matchedRows(regex, reading), reading),
  };
}

const logLoader = (name: string, parts: readonly string[]): FormatDefinition => ({
  loader(options) {
    checkCount(name, options, 0, 0, '');
    return regexLoader(`^${parts.join('\\s+')}$`);
  },
});

export const commonLogLoader = logLoader('CommonLogLoader', COMMON_LOG);
export const combinedLogLoader = logLoader('CombinedLogLoader', COMBINED_LOG);

export const myRegExLoader: FormatDefinition = {
  loader(options) {
    checkCount('MyRegExLoader', options, 1, 1, "'(\\\\w+)=(\\\\d+)'");
    return regexLoader(options[0]);
  },
};
