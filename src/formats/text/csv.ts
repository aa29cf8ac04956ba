import { PigError } from '../../diagnostics/diagnostic.ts';
import type { FormatDefinition } from '../definition.ts';
import { parseDelimiter } from '../delimiter.ts';
import { csvLoader } from './csv-reader.ts';
import { type CsvStyle, csvStorer } from './csv-writer.ts';
import { checkCount, chooseWord } from './options.ts';

const NAME = 'CSVExcelStorage';
const COMMA = 0x2c;
const HEADER_WORDS = ['DEFAULT', 'READ_INPUT_HEADER', 'SKIP_INPUT_HEADER', 'WRITE_OUTPUT_HEADER', 'SKIP_OUTPUT_HEADER'];

function parseOptions(options: readonly string[]): CsvStyle & { readonly skipsHeader: boolean } {
  checkCount(NAME, options, 0, 4, "',', 'YES_MULTILINE', 'UNIX', 'SKIP_INPUT_HEADER'");
  const [delimiter = ',', multiline, lineEnds, headerWord] = options;
  const header = chooseWord(NAME, headerWord, HEADER_WORDS);
  return {
    delimiter: parseDelimiter(delimiter),
    quotesLineBreaks: chooseWord(NAME, multiline, ['NO_MULTILINE', 'YES_MULTILINE']) === 'YES_MULTILINE',
    lineEnds: chooseWord(NAME, lineEnds, ['NOCHANGE', 'UNIX', 'WINDOWS']),
    writesHeader: header === 'WRITE_OUTPUT_HEADER',
    skipsHeader: header === 'SKIP_INPUT_HEADER',
  };
}

export const csvExcelStorage: FormatDefinition = {
  loader(options) {
    const { delimiter, quotesLineBreaks, skipsHeader } = parseOptions(options);
    if ('"\n\r'.includes(String.fromCharCode(delimiter))) {
      throw new PigError('bad-delimiter', `${NAME} cannot use a quote or a line break as its delimiter`, {
        hint: 'PigStorage takes any byte, and knows no quoting',
      });
    }
    return csvLoader({ delimiter, isMultiline: quotesLineBreaks }, skipsHeader);
  },
  storer: (options) => csvStorer(parseOptions(options)),
};

export const plainCsvLoader: FormatDefinition = {
  loader(options) {
    checkCount('CSVLoader', options, 0, 0, '');
    return csvLoader({ delimiter: COMMA, isMultiline: false, dropsEmptyLast: true }, false);
  },
};
