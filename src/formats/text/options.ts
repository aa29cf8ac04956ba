import { PigError } from '../../diagnostics/diagnostic.ts';
import { closest } from '../../diagnostics/suggest.ts';

export function checkCount(
  format: string,
  options: readonly string[],
  least: number,
  most: number,
  usage: string,
): void {
  if (options.length >= least && options.length <= most) return;
  const wanted = least === most ? `${least}` : `${least} to ${most}`;
  const noun = wanted === '1' ? 'argument' : 'arguments';
  throw new PigError('bad-option', `${format} takes ${wanted} ${noun}, but it has ${options.length}`, {
    hint: `write it as ${format}(${usage})`,
  });
}

/** One of some words, in any case. The first is the default. */
export function chooseWord<Word extends string>(
  format: string,
  text: string | undefined,
  words: readonly Word[],
): Word {
  const word = text === undefined ? words[0] : words.find((known) => known === text.toUpperCase());
  if (word !== undefined) return word;
  const near = closest(text?.toUpperCase() ?? '', words);
  throw new PigError('bad-option', `${format} has '${text}' where it takes one of ${words.join(', ')}`, {
    hint: near ? `did you mean '${near}'?` : 'check the order of the arguments',
  });
}
