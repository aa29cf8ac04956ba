import { PigError } from '../diagnostics/diagnostic.ts';
import type { Span } from '../diagnostics/span.ts';

// A program's parameter values enter a script with their punctuation escaped, so that they cannot be read as code.
// The capital U sets these apart from a script's own escapes, which a command keeps as they are written.

/** All but what words, numbers and plain paths are made of. Two dashes would open a comment. */
const SPECIAL = /[^\w./:=+@\u00c0-\u1fff\u3040-\ud7ff-]|-(?=-)/g;
const BOUND = /\\U([0-9a-f]{4})/g;

/** In a string this reads as the text. Anywhere else in a statement it is one plain run, or it does not parse. */
export function bindText(text: string): string {
  return text.replace(SPECIAL, (unit) => `\\U${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** For a command's word, once its end has been found. */
export function unbindText(word: string): string {
  return word.replace(BOUND, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
}

/** A shell would read the punctuation as code. */
export function refuseBoundText(command: string, span: Span): void {
  if (command.search(BOUND) < 0) return;
  throw new PigError('unsafe-parameter', "a program's parameter with spaces or punctuation cannot go to a shell", {
    span,
    hint: 'pass it in the env option, and write "\\$NAME" in the command',
  });
}
