import { PigError } from '../diagnostics/diagnostic.ts';
import type { Located, Name } from './ast.ts';
import type { Cursor } from './cursor.ts';
import { isName } from './lexer.ts';
import type { MappedText } from './mapped-text.ts';
import { blockEnd } from './scan.ts';

export interface Macro extends Name {
  readonly parameters: readonly string[];
  readonly results: readonly string[];
  /** Parsed anew at each call, because a parameter may stand for any text. */
  readonly body: MappedText;
}

export interface MacroCall extends Located {
  readonly macro: Name;
  readonly args: readonly string[];
  readonly results: readonly string[];
}

export function atMacroDefinition(cursor: Cursor): boolean {
  return cursor.at('define') && cursor.peek(2).key === '(';
}

export function parseMacroDefinition(cursor: Cursor): Macro {
  cursor.next();
  const name = cursor.name("the macro's name");
  const seen = new Set<string>();
  const parameter = (): string => {
    const token = cursor.take('word', "a parameter's name");
    if (seen.has(token.text)) {
      const message = `the macro has two parameters named '${token.text}'`;
      cursor.refuse({ code: 'duplicate-parameter', message, hint: 'rename one of them' }, cursor.spanOf(token));
    }
    seen.add(token.text);
    return token.text;
  };
  const parameters = cursor.enclosed('(', ')', parameter);
  cursor.expect('returns');
  // A result may have the name of an argument, which it then hides.
  seen.clear();
  const results = cursor.accept('void') ? [] : cursor.list(parameter);
  const open = cursor.peek();
  cursor.expect('{');
  const end = blockEnd(cursor.input.text, open.start);
  if (end < 0) {
    cursor.ranOut = true;
    const hint = "add '}', or close the string or comment that hides it";
    cursor.refuse({ code: 'unclosed-macro', message: "this macro's body never ends", hint }, cursor.spanOf(open));
  }
  cursor.seek(end);
  return { ...name, parameters, results, body: cursor.input.slice(open.end, end - 1) };
}

/** The call that comes next, if one does: `m(...)`, `a = m(...)` or `a, b = m(...)`. */
export function parseMacroCall(cursor: Cursor, macros: ReadonlyMap<string, Macro>): MacroCall | undefined {
  const first = cursor.peek();
  if (!isName(first)) return undefined;
  const { key } = cursor.peek(1);
  const callee = cursor.peek(key === '=' ? 2 : 0);
  const isCall = isName(callee) && cursor.peek(key === '=' ? 3 : 1).key === '(';
  // RANK and CUBE are names too, and may have an operator in parentheses after them.
  const isOperator = (callee.key === 'rank' || callee.key === 'cube') && !macros.has(callee.text);
  if (key !== ',' && (!isCall || isOperator)) return undefined;
  const results = key === '(' ? [] : cursor.list(() => cursor.takeName('an alias').text);
  if (results.length > 0) cursor.expect('=');
  const macro = cursor.name("a macro's name");
  const args = cursor.enclosed('(', ')', parseArgument);
  const span = cursor.since(first);
  cursor.semicolon();
  return { macro, args, results, span };
}

/** A string loses its quotes but keeps its escapes, since it is read again inside the body. */
function parseArgument(cursor: Cursor): string {
  if (cursor.accept('-')) return `-${cursor.take('number', 'a number').text}`;
  const { kind } = cursor.peek();
  if (kind === 'string') return cursor.next().text.slice(1, -1);
  if (kind === 'word' || kind === 'number' || kind === 'position') return cursor.next().text;
  cursor.unexpected('an alias, a number or a string');
}

export function checkCounts(macro: Macro, { macro: { name, span }, args, results }: MacroCall): void {
  const hint = `it is defined as ${name}(${macro.parameters.join(', ')}) RETURNS ${macro.results.join(', ') || 'void'}`;
  const check = (code: string, noun: string, wanted: readonly string[], { length }: readonly string[]): void => {
    if (wanted.length === length) return;
    const count = `${wanted.length} ${noun}${wanted.length === 1 ? '' : 's'}`;
    throw new PigError(code, `the macro '${name}' ${noun === 'result' ? 'returns' : 'takes'} ${count}, not ${length}`, {
      span,
      hint,
    });
  };
  check('macro-argument-count', 'argument', macro.parameters, args);
  check('macro-result-count', 'result', macro.results, results);
}
