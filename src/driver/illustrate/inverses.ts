import { matcherFor } from '../../functions/regex/index.ts';
import type { ArithmeticOperator } from '../../plan/expr.ts';
import { DateTime } from '../../values/datetime.ts';
import { CHARARRAY, DOUBLE, type Type } from '../../values/types.ts';
import type { Value } from '../../values/value.ts';
import { before, beforeCast, converted, neighbours, type Want } from './wants.ts';

// Guesses at the argument that gives a wanted result. They may be wrong: a made-up row counts only once it has run.

const MAX_TEXT = 1000;
const CLASS_MEMBERS = 'a1A _-.x';

type Operation = (left: number, right: number) => number;

/** For each operator: its result, and its left and right operands from the result and the other operand. */
const ARITHMETIC: Readonly<Record<ArithmeticOperator, readonly [Operation, Operation, Operation]>> = {
  '+': [(a, b) => a + b, (result, b) => result - b, (result, a) => result - a],
  '-': [(a, b) => a - b, (result, b) => result + b, (result, a) => a - result],
  '*': [(a, b) => a * b, (result, b) => result / b, (result, a) => result / a],
  '/': [(a, b) => a / b, (result, b) => result * b, (result, a) => a / result],
  '%': [(a, b) => a % b, (result, b) => result + b, (result, a) => a - result],
};

/** What is wanted of the operand on `side`, when the other one stays as it is. */
export function beforeArithmetic(want: Want, operator: ArithmeticOperator, side: number, other: Value): Want {
  const { type } = want;
  const [apply, ...inverses] = ARITHMETIC[operator];
  const number = (value: Value): number => converted(value, type, DOUBLE) as number;
  const typed = (value: number): Value => (Number.isFinite(value) ? converted(value, DOUBLE, type) : null);
  const fixed = number(other);
  return before(
    want,
    type,
    (value) => typed(side === 0 ? apply(number(value), fixed) : apply(fixed, number(value))),
    (result) => {
      const guess = typed(inverses[side](number(result), fixed));
      return guess === null ? [] : [guess, ...neighbours(guess, type)];
    },
  );
}

/** Text that a simple pattern matches: the first of each choice, and each part as few times as it may stand. */
export function textMatching(pattern: string): string {
  const tokens =
    /\(\?[a-z]+\)|\((?:\?:)?|\[\^?\]?(?:\\.|[^\]\\])*\]|\\[pP]\{\w+\}|\\.|(?:\{\d+,?\d*\}|[*+?])[?+]?|./gsu;
  const groups = [{ parts: [''], settled: false }];
  for (const [token] of pattern.matchAll(tokens)) {
    const group = groups[groups.length - 1];
    if (token === '(' || token === '(?:') groups.push({ parts: [''], settled: group.settled });
    else if (token === ')' && groups.length > 1) {
      groups.pop();
      if (!groups[groups.length - 1].settled) groups[groups.length - 1].parts.push(group.parts.join(''));
    } else if (token === '|') group.settled = true;
    else if (group.settled || /^(?:[$^]|\\[bAZz]|\(\?.*)$/.test(token)) continue;
    else if (/^(?:[*+?]|\{\d)/.test(token)) {
      const times = token[0] === '{' ? Number.parseInt(token.slice(1), 10) : Number(token[0] === '+');
      group.parts.push((group.parts.pop() ?? '').repeat(Math.min(times, MAX_TEXT)).slice(0, MAX_TEXT));
    } else if (/^(?:\.$|\[|\\[a-zA-Z])/.test(token)) {
      const matches = matcherFor(token);
      group.parts.push([...CLASS_MEMBERS, ...token, '\t'].find((member) => matches(member)) ?? '');
    } else group.parts.push(token.replace(/^\\/, ''));
  }
  return groups[0].parts.join('');
}

/** What is wanted of the text that a function tests against `other`. */
export function beforeTextTest(name: string, other: string, truth: boolean, now: string): Want | undefined {
  const want = (test: (text: string) => boolean, ...passing: string[]): Want => ({
    type: CHARARRAY,
    candidates: truth ? passing : ['other', '0'],
    accepts: (text) => text !== null && test(text as string) === truth,
  });
  switch (name) {
    case '$matches': {
      const least = textMatching(other);
      return want(matcherFor(other), least, least + now, now + least, `${least}a`);
    }
    case 'STARTSWITH':
      return want((text) => text.startsWith(other), other + now, other);
    case 'ENDSWITH':
      return want((text) => text.endsWith(other), now + other, other);
    case 'EqualsIgnoreCase':
      return want((text) => text.toLowerCase() === other.toLowerCase(), other);
    default:
      return undefined;
  }
}

/** What is wanted of a function's first argument, of type `type`. `others` are the values of the rest. */
export function beforeCall(want: Want, name: string, type: Type, others: readonly Value[]): Want | undefined {
  const onText = (forth: (text: string) => Value, back: (result: Value) => Value = (result) => result): Want =>
    before(
      want,
      CHARARRAY,
      (text) => forth(text as string),
      (result) => [back(result)],
    );
  const filler = (length: Value): string => 'x'.repeat(Math.max(0, Math.min(Number(length), MAX_TEXT)));
  switch (name) {
    case 'UPPER':
      return onText((text) => text.toUpperCase());
    case 'LOWER':
      return onText((text) => text.toLowerCase());
    case 'TRIM':
    case 'TOKENIZE':
      return onText((text) => text.trim());
    case 'SIZE':
      return type.kind === 'chararray' || type.kind === 'bytearray' ? onText((text) => text.length, filler) : undefined;
    case 'SUBSTRING':
      return onText(
        (text) => text.slice(Number(others[0]), Number(others[1])),
        (part) => filler(others[0]) + part,
      );
    case 'ToDate':
      return type.kind === 'chararray' && others.length === 0
        ? onText((text) => DateTime.parse(text), String)
        : undefined;
    case 'GetYear':
      return before(
        want,
        type,
        (time) => new Date((time as DateTime).local()).getUTCFullYear(),
        (year) => [DateTime.parse(`${year}-06-15`)],
      );
    case 'ABS':
    case 'ROUND':
    case 'FLOOR':
    case 'CEIL':
      return beforeCast(want, type);
    default:
      return undefined;
  }
}
