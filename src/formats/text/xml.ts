import { PigError } from '../../diagnostics/diagnostic.ts';
import type { Example } from '../../diagnostics/troubles.ts';
import { MB } from '../../runtime/heap.ts';
import type { FormatDefinition, Reading } from '../definition.ts';
import { LineReader } from '../line-reader.ts';
import { lineText } from './lines.ts';
import { checkCount } from './options.ts';
import { asColumns, type RowSource, StringRows, textRecord } from './text-rows.ts';

const MAX_ELEMENT = 64 * MB;
const TAG_NAME = /^[\p{L}_][\p{L}\p{N}_.:-]*$/u;

interface Tag {
  readonly kind: 'start' | 'end' | 'empty';
  readonly start: number;
  readonly end: number;
}

/** Finds the tags of one name in a line. As in Pig, an empty element's name need only begin with it. */
function tagFinder(name: string): (line: string) => Tag[] {
  const opening = new RegExp(`<(/?)[ \\t]*${name.replaceAll('.', '\\.')}[ \\t]*`, 'g');
  return (line) => {
    const tags: Tag[] = [];
    opening.lastIndex = 0;
    for (let match = opening.exec(line), close = -1; match !== null; match = opening.exec(line)) {
      const rest = opening.lastIndex;
      if (close < rest) close = line.indexOf('>', rest);
      if (close < 0) break;
      const kind = match[1] ? 'end' : line[close - 1] === '/' ? 'empty' : 'start';
      const hasAttributes = kind === 'start' && line[rest - 1] <= ' ';
      if (close > rest && kind !== 'empty' && !hasAttributes) continue;
      tags.push({ kind, start: match.index, end: close + 1 });
      opening.lastIndex = close + 1;
    }
    return tags;
  };
}

/** The outermost elements of a name, without their line breaks. */
function elementRows(name: string, reading: Reading): RowSource {
  const lines = new LineReader(undefined, reading);
  const rows = new StringRows();
  const tagsIn = tagFinder(name);
  const skip = (why: string, example: () => Example): void =>
    reading.report({ kind: 'record', message: `an element was skipped, because ${why}` }, example);

  return function* (split) {
    let depth = 0;
    let held = '';
    let firstLine = 0;
    const heldExample = (): Example => ({
      text: held,
      place: { path: split.path, from: split.start, line: firstLine },
    });
    for (lines.open([split]); lines.next(); ) {
      for (let row = lines.firstRow; row < lines.endRow; row++) {
        const line = lineText(row);
        let from = 0;
        for (const { kind, start, end } of tagsIn(line)) {
          if (kind === 'end' && depth === 0) {
            skip(`its <${name}> tag is missing, or is not on one line`, () => lines.exampleAt(row));
            continue;
          }
          if (kind === 'empty' && depth > 0) {
            skip(`it holds an empty <${name}/>, which was loaded`, () => lines.exampleAt(row));
          }
          if (kind === 'empty' || depth === 0) [held, from, firstLine] = ['', start, lines.lineOf(row)];
          depth = kind === 'empty' ? 0 : kind === 'start' ? depth + 1 : depth - 1;
          if (depth === 0 && rows.add([held + line.slice(from, end)], firstLine)) yield* rows.drain();
        }
        if (depth > 0) held += line.slice(from);
      }
      yield* rows.drain();
      if (depth > 0 && held.length > MAX_ELEMENT) {
        const element = `the <${name}> on line ${firstLine} of ${split.path}`;
        throw new PigError('row-too-large', `${element} is still open after ${MAX_ELEMENT / MB} MB`, {
          hint: 'name the element that is repeated, not the one that holds them all',
        });
      }
    }
    if (depth > 0) skip(`the file ended before its </${name}>`, heldExample);
  };
}

export const xmlLoader: FormatDefinition = {
  loader(options) {
    checkCount('XMLLoader', options, 1, 1, "'item'");
    const [name] = options;
    if (!TAG_NAME.test(name)) {
      throw new PigError('bad-option', `XMLLoader takes the name of a tag, but it has '${name}'`, {
        hint: "for <item>, write XMLLoader('item')",
      });
    }
    return {
      kind: 'records',
      signature: () => ({ record: textRecord(1) }),
      // Only the text before an element can tell whether it lies inside another.
      splits: () => false,
      columns: (reading) => asColumns(elementRows(name, reading), reading),
    };
  },
};
