import { BUILTIN, type Section } from '../definition.ts';
import { arithmetic } from './arithmetic.ts';
import { conversions } from './conversions.ts';
import { convert, diff, diffDate, truncate } from './piggybank.ts';

export { DateParser } from './parser.ts';
export { DatePrinter } from './printer.ts';

const PIGGYBANK = 'org.apache.pig.piggybank.evaluation.datetime';
const TITLE = 'Dates and times';
const PIGGYBANK_TITLE = 'Piggybank: dates and times';

export const DATETIME_SECTIONS: readonly Section[] = [
  { title: TITLE, javaPackage: BUILTIN, functions: conversions },
  { title: TITLE, javaPackage: BUILTIN, functions: arithmetic },
  { title: PIGGYBANK_TITLE, javaPackage: PIGGYBANK, functions: diffDate },
  { title: PIGGYBANK_TITLE, javaPackage: `${PIGGYBANK}.convert`, functions: convert },
  { title: PIGGYBANK_TITLE, javaPackage: `${PIGGYBANK}.diff`, functions: diff },
  { title: PIGGYBANK_TITLE, javaPackage: `${PIGGYBANK}.truncate`, functions: truncate },
];
