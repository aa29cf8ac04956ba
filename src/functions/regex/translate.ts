import { anchorEscape, dot, lineEnd, lineStart } from './anchors.ts';
import { readClass } from './char-class.ts';
import { literal, readEscapedChar } from './characters.ts';
import { readClassEscape } from './properties.ts';
import { codePoint, Scanner } from './scanner.ts';

export interface Translation {
  /** For the `v` flag. */
  readonly source: string;
  /** Set for a backreference under `(?i)`, which only JavaScript's own flag can match. */
  readonly ignoreCase: boolean;
  /** The numbers of the groups that the translation added. */
  readonly addedGroups: readonly number[];
  /** Whether it has `\G`, which is translated as the start of the text. */
  readonly continues: boolean;
}

export function translate(pattern: string): Translation {
  return new Translator(pattern).translate();
}

// An added group moves the numbers of those after it. So groups and references are first written as marks that hold
// an id, `«id»` and `‹id›`. Java's groups have their number as id, and added ones a negative number.
const GROUP_MARK = /\u00ab(-?\d+)\u00bb/g;
const REFERENCE_MARK = /\u2039(-?\d+)\u203a/g;

class Translator {
  private readonly scanner: Scanner;
  private readonly groupOfName = new Map<string, number>();
  private groups = 0;
  private addedGroups = 0;
  private behind = false;
  private ignoreCase = false;
  private continues = false;

  constructor(pattern: string) {
    this.scanner = new Scanner(pattern);
  }

  translate(): Translation {
    const marked = this.alternatives();
    if (this.scanner.accept(')')) this.scanner.fail("')' closes nothing");
    const ids = Array.from(marked.matchAll(GROUP_MARK), (mark) => Number(mark[1]));
    const numbers = new Map(ids.map((id, index) => [id, index + 1]));
    const source = marked.replace(GROUP_MARK, '').replace(REFERENCE_MARK, (_, id: string) => {
      const number = numbers.get(Number(id));
      return number === undefined ? '(?!)' : `(?:\\${number})`;
    });
    const addedGroups = ids.flatMap((id, index) => (id < 0 ? [index + 1] : []));
    return { source, addedGroups, ignoreCase: this.ignoreCase, continues: this.continues };
  }

  private alternatives(): string {
    let source = '';
    while (this.scanner.peek() !== '' && this.scanner.peek() !== ')') {
      if (this.scanner.accept('|')) source += '|';
      else {
        const atom = this.atom();
        if (atom !== undefined) source += this.repeated(atom);
      }
    }
    return source;
  }

  /** Undefined for a group that only sets flags. */
  private atom(): string | undefined {
    const { scanner } = this;
    // Java lets a count follow nothing, or another count, and it then has no effect.
    if (scanner.peek() === '{') return '';
    const char = scanner.next();
    switch (char) {
      case '(':
        return scanner.nested(() => this.group());
      case '[':
        return readClass(scanner);
      case '\\':
        return this.escape(scanner.nextRaw());
      case '.':
        return dot(scanner);
      case '^':
        return lineStart(scanner);
      case '$':
        return lineEnd(scanner);
      case '*':
      case '+':
      case '?':
        return scanner.fail(`'${char}' has nothing to repeat`);
      default:
        return literal(scanner, codePoint(char));
    }
  }

  private repeated(atom: string): string {
    const { scanner } = this;
    const count = this.count();
    if (count === undefined) return atom;
    const lazy = scanner.accept('?');
    let source = `(?:${atom})${count}${lazy ? '?' : ''}`;
    // JavaScript's `?` refuses an empty match, which would leave a group such as `(.*)?` unset.
    if ((count === '?' || count === '{0,1}') && atom.startsWith('(')) source = lazy ? `(?:|${atom})` : `(?:${atom}|)`;
    return !lazy && scanner.accept('+') ? this.atomic(source) : source;
  }

  private count(): string | undefined {
    const { scanner } = this;
    if (/[?*+]/.test(scanner.peek())) return scanner.next();
    if (!scanner.accept('{')) return undefined;
    const least = scanner.take(/\d/);
    const most = scanner.accept(',') ? scanner.peek() && scanner.take(/\d/) : least;
    if (least === '' || !scanner.accept('}')) scanner.fail("'{' must begin a count such as {2} or {2,5}");
    if (most !== '' && Number(most) < Number(least)) scanner.fail(`{${least},${most}} counts backwards`);
    return `{${least},${most}}`;
  }

  /** A lookahead never backtracks, and a reference then takes what it matched. That cannot work backwards. */
  private atomic(source: string): string {
    if (this.behind) return `(?:${source})`;
    const id = -++this.addedGroups;
    return `(?:(?=(«${id}»${source}))‹${id}›)`;
  }

  private group(): string | undefined {
    const { scanner } = this;
    if (!scanner.accept('?')) return `(«${++this.groups}»${this.groupBody()})`;
    if (scanner.accept('>')) return this.atomic(this.groupBody());
    const behind = scanner.accept('<');
    if (/[=!]/.test(scanner.peek())) return this.lookaround(behind);
    if (behind) return this.namedGroup();
    const outerFlags = scanner.flags;
    this.readFlags();
    if (scanner.accept(')')) return undefined;
    if (!scanner.accept(':')) scanner.fail("'(?' must be followed by flags or by one of : = ! > <");
    return `(?:${this.groupBody(outerFlags)})`;
  }

  private groupBody(outerFlags: string = this.scanner.flags): string {
    const source = this.alternatives();
    if (!this.scanner.accept(')')) this.scanner.fail("'(' is not closed");
    this.scanner.flags = outerFlags;
    return source;
  }

  private lookaround(behind: boolean): string {
    const outer = this.behind;
    this.behind = behind;
    const source = `(?${behind ? '<' : ''}${this.scanner.next()}${this.groupBody()})`;
    this.behind = outer;
    return source;
  }

  private namedGroup(): string {
    const name = this.groupName();
    if (this.groupOfName.has(name)) this.scanner.fail(`two groups are named '${name}'`);
    this.groupOfName.set(name, ++this.groups);
    return `(?<${name}>«${this.groups}»${this.groupBody()})`;
  }

  private groupName(): string {
    const name = this.scanner.take(/[a-zA-Z\d]/);
    if (/^[a-zA-Z]/.test(name) && this.scanner.accept('>')) return name;
    return this.scanner.fail("a group's name must be a letter, then letters or digits, then '>'");
  }

  private readFlags(): void {
    const { scanner } = this;
    const letters = (): string => scanner.take(/[idmsuxcU]/).replace('U', 'Uu');
    const on = letters();
    const off = scanner.accept('-') ? letters() : '';
    scanner.flags = [...new Set(scanner.flags + on)].filter((flag) => !off.includes(flag)).join('');
  }

  private escape(letter: string): string {
    const { scanner } = this;
    if (/[1-9]/.test(letter)) return this.reference(this.groupNumber(Number(letter)));
    if (letter === 'k' && scanner.accept('<')) {
      const name = this.groupName();
      return this.reference(this.groupOfName.get(name) ?? scanner.fail(`no earlier group is named '${name}'`));
    }
    this.continues ||= letter === 'G';
    return (
      anchorEscape(scanner, letter) ??
      readClassEscape(scanner, letter) ??
      literal(scanner, readEscapedChar(scanner, letter))
    );
  }

  /** More digits belong to a reference only while it names a group that has begun. */
  private groupNumber(firstDigit: number): number {
    let number = firstDigit;
    while (/\d/.test(this.scanner.peek()) && number * 10 + Number(this.scanner.peek()) <= this.groups) {
      number = number * 10 + Number(this.scanner.next());
    }
    return number;
  }

  private reference(group: number): string {
    this.ignoreCase ||= this.scanner.has('i');
    return `‹${group}›`;
  }
}
