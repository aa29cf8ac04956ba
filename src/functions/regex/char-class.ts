import { range, readEscapedChar } from './characters.ts';
import { readClassEscape } from './properties.ts';
import { codePoint, type Scanner } from './scanner.ts';

/** Reads a Java class after its `[`, and gives a JavaScript class. */
export function readClass(scanner: Scanner): string {
  const set = readMembers(scanner, scanner.peekRaw() === '^' && scanner.accept('^'));
  scanner.next();
  return set;
}

/** Reads up to the closing `]`. As in Java 8, `^` covers the class's own characters and not a class nested in it. */
function readMembers(scanner: Scanner, negated: boolean): string {
  return scanner.nested(() => {
    let set = '';
    for (;;) {
      const char = scanner.peek();
      if (char === '') scanner.fail("'[' is not closed");
      if (char === ']' && set !== '') return set;
      if (scanner.accept('[')) set = union(set, readClass(scanner));
      else if (isAtIntersection(scanner)) set = readIntersection(scanner, set);
      else {
        const run = readRun(scanner);
        if (!negated) set = union(set, `[${run}]`);
        else set = set === '' ? `[^${run}]` : `[${set}--[${run}]]`;
      }
    }
  });
}

function union(set: string, other: string): string {
  return set === '' ? other : `[${set}${other}]`;
}

function isAtIntersection(scanner: Scanner): boolean {
  return scanner.peek() === '&' && scanner.peekRaw(1) === '&';
}

function readIntersection(scanner: Scanner, left: string): string {
  scanner.take(/&/, 2);
  let right = '';
  while (scanner.peek() !== ']' && scanner.peek() !== '&') {
    right = scanner.accept('[') ? union(right, readClass(scanner)) : readMembers(scanner, false);
  }
  if (left !== '' && right !== '') return `[${left}&&${right}]`;
  return left || right || scanner.fail("'&&' has nothing on either side");
}

/** Characters, ranges and escapes, up to the next bracket or `&&`. The first may be a `]`. */
function readRun(scanner: Scanner): string {
  let run = '';
  do run += readItem(scanner);
  while (!/^[[\]]?$/.test(scanner.peek()) && !isAtIntersection(scanner));
  return run;
}

function readItem(scanner: Scanner): string {
  const first = readCharOrClass(scanner);
  if (typeof first === 'string') return first;
  if (scanner.peek() !== '-' || /^[[\]]?$/.test(scanner.peekRaw(1))) return range(scanner, first, first);
  scanner.next();
  const last = readCharOrClass(scanner);
  if (typeof last === 'string' || last < first)
    scanner.fail('a range in a class must go from a lower character to a higher');
  return range(scanner, first, last);
}

function readCharOrClass(scanner: Scanner): number | string {
  const char = scanner.next();
  if (char !== '\\') return codePoint(char);
  const letter = scanner.nextRaw();
  return readClassEscape(scanner, letter) ?? readEscapedChar(scanner, letter);
}
