import { PigError } from '../../diagnostics/diagnostic.ts';
import { BOOLEAN } from '../../values/types.ts';
import type { Dynamic } from '../../values/value.ts';
import type { FunctionTable } from '../definition.ts';
import { scalar } from '../overloads.ts';
import { onDynamic } from './arguments.ts';
import { javaText } from './java-objects.ts';

function check(holds: boolean, message?: Dynamic): boolean {
  if (holds) return true;
  throw new PigError(
    'assertion-failed',
    `a row breaks this assertion${message === undefined ? '' : `: ${javaText(message)}`}`,
  );
}

export function assertion(): FunctionTable {
  const common = { returns: BOOLEAN, volatile: true, create: onDynamic(check) };
  return {
    Assert: scalar(
      'Fails the job if a condition is false. The ASSERT statement is the usual way to do this.',
      { ...common, takes: { condition: BOOLEAN } },
      { ...common, takes: { condition: BOOLEAN, message: 'any' } },
    ),
  };
}
