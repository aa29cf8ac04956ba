import { PigError } from '../diagnostics/diagnostic.ts';
import { MappedText } from './mapped-text.ts';
import { PARAMETER_NAME, Parameters, type Report } from './parameters.ts';
import { blockEnd, commentEnd, lineEnd, matchAt, quotedEnd, skipBlank } from './scan.ts';

const LANDMARK = /['"`]|--|#!|\/\*|%(?:declare|default)\b|(?<![\w$])define\s+\w+\s*\(/gi;
const PATH_COMMAND = /(?:^|;|\*\/)\s*(?:register|fs|sh|cat|ls|cp|mv|rmf?|copy(?:From|To)Local)[ \t]+[^\s=]/i;

/**
 * Replaces parameters from top to bottom, and acts on `%declare` and `%default`. Comments are left alone, and so are
 * macro definitions, whose parameters are replaced at each call. An undefined parameter goes to `report`,
 * or is thrown if there is none.
 */
export function substitute(input: MappedText, parameters: Parameters, report?: Report): MappedText {
  const { text } = input;
  const output = new MappedText(input.span(0, text.length));
  const landmarks = new RegExp(LANDMARK);
  // Remembering what has no closer keeps the search for one from being repeated.
  const unclosed = new Set<string>();
  const isGlob = globFinder(text);
  let done = 0;

  const replaceUpTo = (end: number): void => parameters.replace(input, done, end, output, report);

  for (let match = landmarks.exec(text); match; match = landmarks.exec(text)) {
    const { 0: mark, index: start } = match;
    if (unclosed.has(mark) || (mark === '/*' && isGlob(start))) continue;
    if (mark.startsWith('%')) {
      replaceUpTo(start);
      done = landmarks.lastIndex = readDirective(input, start, mark, parameters, report);
      continue;
    }
    const isQuote = mark.length === 1;
    const end = isQuote ? quotedEnd(text, start) : mark.endsWith('(') ? macroEnd(text, start) : commentEnd(text, start);
    if (end < 0) {
      unclosed.add(mark);
      continue;
    }
    landmarks.lastIndex = end;
    if (isQuote) continue;
    replaceUpTo(start);
    output.copy(input, start, end);
    done = end;
  }
  replaceUpTo(text.length);
  return output;
}

/** Tells, for rising offsets, whether a slash and a star there are inside a path of a command such as `rm`. */
function globFinder(text: string): (offset: number) => boolean {
  let end = -1;
  let isCommand = false;
  return (offset) => {
    if (offset > end) {
      end = lineEnd(text, offset);
      isCommand = PATH_COMMAND.test(text.slice(text.lastIndexOf('\n', offset) + 1, end));
    }
    return isCommand && /[^\s;]/.test(text.charAt(offset - 1));
  };
}

/** An unfinished definition takes the rest of the text, and the parser reports it. */
function macroEnd(text: string, start: number): number {
  let at = start;
  while (at < text.length && text[at] !== '{' && text[at] !== ';') at = skipBlank(text, at + 1);
  const end = text[at] === '{' ? blockEnd(text, at) : at;
  return end < 0 ? text.length : end;
}

/** Returns where the script goes on. */
function readDirective(
  input: MappedText,
  start: number,
  directive: string,
  parameters: Parameters,
  report?: Report,
): number {
  const { text } = input;
  const skip = (offset: number): number => skipBlank(text, offset, /[ \t]*/y);
  const nameStart = skip(start + directive.length);
  const name = matchAt(PARAMETER_NAME, text, nameStart);
  const from = skip(nameStart + name.length);
  const quoted = Parameters.quotedValueEnd(input, from);
  const end = quoted ?? from + matchAt(/\S*?(?=\s|--|$)/y, text, from).length;
  const runsOn = quoted === undefined && matchAt(/[^\r\n;]/y, text, skip(end)) !== '';
  if (!name || end === from || runsOn) {
    throw new PigError('bad-parameter', `${directive} takes a name and one value`, {
      span: input.span(start, lineEnd(text, start)),
      hint: `write ${directive} ${name || 'name'} 'value', with no equals sign`,
    });
  }
  if (directive.toLowerCase() === '%declare' || parameters.get(name) === undefined) {
    parameters.assign(name, input, from, end, report);
  }
  return end;
}
