import { PigError } from '../../diagnostics/diagnostic.ts';
import type { Expression } from '../../syntax/ast.ts';
import { bagOf, DOUBLE, type Field, type Schema, tupleOf } from '../../values/types.ts';
import type { Run } from './relation.ts';
import type { Scope } from './scope.ts';

type CallNode = Extract<Expression, { kind: 'call' }>;

const DEFAULT_VALUE = 'write (x IS NULL ? other : x)';
const CHOICE = 'write (condition ? a : b), or CASE WHEN condition THEN a ELSE b END';

/** What Pig has for the functions of other languages. */
const FOREIGN_FUNCTIONS: readonly (readonly [RegExp, string])[] = [
  [/^(coalesce|nvl|ifnull)$/i, DEFAULT_VALUE],
  [/^(if|iif|decode)$/i, CHOICE],
  [/^(len|length)$/i, 'SIZE gives the length of a text'],
  [/^substr$/i, 'write SUBSTRING(text, start, end), where the first character is at 0'],
  [/^(now|getdate|current_timestamp)$/i, 'write CurrentTime()'],
  [/^(str|string|to_char)$/i, 'write a cast: (chararray)x'],
  [/^(int|long|float|double|chararray|boolean)$/i, 'a cast is the type in parentheses, as in (int)x'],
];

/** A better error for a call that is a usual mistake. `args` is absent if they are what failed. */
export async function explainCall(
  error: PigError,
  call: CallNode,
  args: readonly Run[] | undefined,
  scope: Scope,
): Promise<PigError | undefined> {
  const { code, message, span } = error.diagnostic;
  const { name } = call.function;
  if (code === 'unknown-function' && args) {
    const hint = FOREIGN_FUNCTIONS.find(([names]) => names.test(name))?.[1] ?? error.diagnostic.hint;
    return new PigError(code, message, { span: call.function.span, hint });
  }
  const [argument] = call.args;
  if (call.args.length !== 1) return undefined;
  const lacksBag = args
    ? code === 'wrong-arguments' && (argument.kind === 'star' || args[0].terms[0]?.type.kind !== 'bag')
    : code === 'unknown-field' && namesRelation(argument, scope);
  if (!lacksBag || !(await isAggregate(name, scope))) return undefined;
  const hint = bagHint(name, argument, scope);
  return new PigError('aggregate-needs-bag', `${name} works on a bag of rows, and this is not one`, {
    span: args ? argument.span : span,
    hint,
  });
}

/** The bag of rows in the result of a GROUP. */
export function groupedBag(schema: Schema | undefined): Field | undefined {
  return schema?.[0]?.name === 'group' ? schema.find(({ type }) => type.kind === 'bag') : undefined;
}

function namesRelation(argument: Expression, { context, row }: Scope): boolean {
  const holder = argument.kind === 'project' ? argument.operand : argument;
  return holder.kind === 'name' && context.has(holder.name) && !row?.schema?.some(({ name }) => name === holder.name);
}

async function isAggregate(name: string, { context }: Scope): Promise<boolean> {
  const overBag = { ...context.resolve(name), args: [{ type: bagOf(tupleOf([{ type: DOUBLE }])) }] };
  const signature = await context.catalog.signature(overBag).catch(() => undefined);
  return signature?.convention.kind === 'aggregate';
}

function bagHint(name: string, argument: Expression, { row, owner }: Scope): string {
  const column = argument.kind === 'project' ? argument.columns[0] : argument;
  const bag = groupedBag(row?.schema)?.name;
  const field = column.kind === 'name' && column.name !== owner ? `.${column.name}` : '';
  const position = column.kind === 'position' ? `.$${column.index}` : '';
  // COUNT skips a row whose first field is null, which SQL's COUNT(*) does not.
  const countsAll = name === 'COUNT' && (column.kind === 'star' || column.kind === 'number');
  const fixed = `${countsAll ? 'COUNT_STAR' : name}(${bag ?? owner}${field}${position})`;
  if (bag) return `the rows of each group are in the bag '${bag}': write ${fixed}`;
  return `GROUP makes bags, of all the rows or BY a key:\ng = GROUP ${owner} ALL;\ntotal = FOREACH g GENERATE ${fixed};`;
}
