import type { Code } from '../code.ts';
import { HEADER } from './writing.ts';

export const payloadOf = (record: string): string => `${record} + ${HEADER} + view.getInt32(${record} + 4, true)`;

export function eachRecord(code: Code, start: string, end: string, body: (record: string) => void): void {
  const record = code.name('record');
  const header = `for (let ${record} = ${start}; ${record} < ${end}; ${record} += view.getInt32(${record}, true))`;
  code.block('loop', header, () => body(record));
}

/** Loops over a cursor here, where the values of the enclosing row can be used. */
export function eachOfCursor(code: Code, expression: string, body: (record: string) => void): void {
  const cursor = code.const(expression, 'cursor');
  code.block('loop', `while (${cursor}.next())`, () =>
    eachRecord(code, `${cursor}.start`, code.const(`${cursor}.end`), body),
  );
}

/** Loops over a cursor in a function of its own, which V8 optimises after the first windows. */
export function consumeCursor(code: Code, expression: string, body: (record: string) => void): void {
  const consume = code.function('consume', 2, (start, end) => eachRecord(code, start, end, body));
  const cursor = code.const(expression, 'cursor');
  code.line(`while (${cursor}.next()) ${consume}(${cursor}.start, ${cursor}.end);`);
}

/**
 * Loops over the records from `start` to `end`, each with what a hash table found for it. `lookup` handles a batch of
 * them and gives their number, and `found` is the index in `i32` of its results.
 */
export function eachLookedUp(
  code: Code,
  start: string,
  end: string,
  lookup: string,
  found: string,
  body: (record: string, result: string) => void,
): void {
  const record = code.let(start, 'record');
  const first = code.const(found);
  const index = code.name('index');
  code.block('loop', `while (${record} < ${end})`, () => {
    const stop = code.const(`${first} + ${lookup}(${record}, ${end})`);
    const step = `${index}++, ${record} += view.getInt32(${record}, true)`;
    code.block('loop', `for (let ${index} = ${first}; ${index} < ${stop}; ${step})`, () =>
      body(record, code.const(`i32[${index}]`)),
    );
  });
}
