import { kernels } from '../../runtime/heap.ts';
import { scratch, sliceOfText } from '../../runtime/scratch.ts';

export type SliceTest = (start: number, end: number) => boolean;

const LITERAL = String.raw`(?:[^\\.*+?|&^$"()[\]{}]|\\[.\-/_:])*`;
/** Plain text between `.*` wildcards, as in `.*error.*`. */
const WILDCARDS = new RegExp(String.raw`^${LITERAL}(?:\.\*${LITERAL})*$`);
/** Any of several plain texts, as in `.*(bot|spider).*`. */
const CHOICE = new RegExp(String.raw`^(\.\*)?\((${LITERAL}(?:\|${LITERAL})+)\)(\.\*)?$`);

/**
 * The test for a constant MATCHES pattern that needs no regular expression, or undefined. It searches the bytes for
 * each piece in turn, and never backtracks. The pieces are kept in scratch, so call this in a stage's prelude.
 */
export function wildcardTest(pattern: string): SliceTest | undefined {
  const [, before = '', choice, after = ''] = CHOICE.exec(pattern) ?? [];
  const alternatives = choice?.split('|').map((text) => before + text + after) ?? pattern.split('|');
  if (!alternatives.every((one) => one !== '' && WILDCARDS.test(one)) || /\(\||\|\)|\|\|/.test(pattern))
    return undefined;
  return alternatives
    .map(piecesTest)
    .reduce((first, second) => (start, end) => first(start, end) || second(start, end));
}

function piecesTest(pattern: string): SliceTest {
  const pieces = pattern.split('.*').map((piece) => {
    const start = sliceOfText(piece.replaceAll('\\', ''));
    return { start, length: scratch.end - start };
  });
  const { equalBytes, findText } = kernels;
  const first = pieces[0];
  if (pieces.length === 1)
    return (start, end) => end - start === first.length && equalBytes(start, first.start, first.length) === 1;
  const middle = pieces.slice(1, -1).filter((piece) => piece.length > 0);
  const last = pieces[pieces.length - 1];
  return (start, end) => {
    const stop = end - last.length;
    let at = start + first.length;
    if (at > stop || (at > start && !equalBytes(start, first.start, first.length))) return false;
    if (stop < end && !equalBytes(stop, last.start, last.length)) return false;
    for (let index = 0; index < middle.length && at > 0; index++) {
      at = findText(at, stop, middle[index].start, middle[index].length);
    }
    return at > 0;
  };
}
