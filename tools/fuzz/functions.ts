import type { Scalar } from './model.ts';

/** A type stands for any expression of it, and a list for one of those constants. */
export type Parameter = Scalar | readonly string[];
type Call = readonly [name: string, ...parameters: Parameter[]];

const SMALL = ['0', '1', '2', '3'];
const PIECES = ["'a'", "'b'", "' '", "'é'", "'1'"];

/** Scalar functions by their result. Those that Pig fails on a null are left out, or it would refuse most scripts. */
export const CALLS: Partial<Record<Scalar, readonly Call[]>> = {
  int: [
    ['INDEXOF', 'chararray', PIECES, SMALL],
    ['LAST_INDEX_OF', 'chararray', PIECES],
    ['ROUND', 'float'],
    ['GetYear', 'datetime'],
    ['GetDay', 'datetime'],
  ],
  long: [
    ['SIZE', 'chararray'],
    ['ROUND', 'double'],
    ['ToMilliSeconds', 'datetime'],
  ],
  double: [
    ['ABS', 'double'],
    ['FLOOR', 'double'],
    ['CEIL', 'double'],
    ['SQRT', 'double'],
  ],
  chararray: [
    ['CONCAT', 'chararray', 'chararray'],
    ['CONCAT', 'chararray', PIECES, 'chararray'],
    ['UPPER', 'chararray'],
    ['LOWER', 'chararray'],
    ['UCFIRST', 'chararray'],
    ['SPRINTF', ["'%s|%3d'"], 'chararray', 'int'],
    ['ToString', 'datetime', ["'yyyy/MM/dd HH'"]],
    ['TRIM', 'chararray'],
    ['LTRIM', 'chararray'],
    ['RTRIM', 'chararray'],
    ['SUBSTRING', 'chararray', ['0', '1'], ['1', '3', '5']],
    ['REPLACE', 'chararray', [...PIECES, "'[ab]+'"], PIECES],
    ['REGEX_EXTRACT', 'chararray', ["'(a+)(.*)'", "'(\\\\d)(\\\\d)?'"], ['0', '1', '2']],
  ],
  datetime: [['AddDuration', 'datetime', ["'P1M'", "'PT36H'"]]],
  boolean: [
    ['STARTSWITH', 'chararray', PIECES],
    ['ENDSWITH', 'chararray', PIECES],
  ],
};
