import { BUILTIN, type FunctionDefinition } from '../../src/functions/definition.ts';
import { findFunction, SECTIONS } from '../../src/functions/table.ts';
import { type Argument, BY_PARAMETER, CALLS, CONSTRUCTORS, PRELUDES, SQL } from './arguments.ts';
import { bagColumn, COLUMNS, withLongValue } from './columns.ts';
import type { Column, Item } from './item.ts';

const BY_TYPE: Readonly<Record<string, Column>> = { ...COLUMNS, any: COLUMNS.chararray, number: COLUMNS.double };
const BAGS = new Map(Object.values(BY_TYPE).map((column) => [column, bagColumn(column)]));

/** The type that a name such as `IntSum` begins with. */
function columnInName(name: string): Column | undefined {
  const type = name.match(/^(Int|Long|Float|Double|BigInteger|BigDecimal|DateTime|String)[A-Z]/)?.[1];
  return type === 'String' ? COLUMNS.chararray : BY_TYPE[type?.toLowerCase() ?? ''];
}

/** Reads the first form that has parameters. A form `as SUM` borrows that function's, at the type in its own name. */
function argumentsOf(name: string, { forms }: FunctionDefinition): (Argument | undefined)[] {
  const original = findFunction(forms[0].match(/^as (\w+)/)?.[1] ?? '');
  const form = (original?.forms ?? forms).find((candidate) => !candidate.startsWith('()')) ?? '()';
  const own = original && columnInName(name);
  if (form.startsWith('(values: {')) return [BAGS.get(own ?? COLUMNS.double)];
  const parameters = form.slice(1, form.indexOf(')')).split(', ');
  return parameters
    .filter((parameter) => parameter !== '' && parameter !== '...')
    .map((parameter) => BY_PARAMETER[parameter] ?? own ?? BY_TYPE[parameter.replace(/.*: /, '')]);
}

function itemOf(name: string, className: string, args: readonly Argument[]): Item {
  const columns: Record<string, Column> = {};
  const texts = args.map((argument) => {
    if (typeof argument === 'string') return argument;
    const field = 'abcdef'[Object.keys(columns).length];
    columns[field] = argument;
    return field;
  });
  columns.a ??= COLUMNS.int;
  const script = `${PRELUDES[className] ?? ''}
DEFINE timed ${className}(${CONSTRUCTORS[className] ?? ''});
result = FOREACH rows GENERATE timed(${texts.join(', ')});`;
  return { name, columns, script, sql: name in SQL ? `SELECT ${SQL[name]} FROM rows` : undefined };
}

const longColumns = new Map<Column, Column>();

function lengthened(argument: Argument): Argument {
  if (typeof argument === 'string') return argument;
  const long = longColumns.get(argument) ?? withLongValue(argument) ?? argument;
  longColumns.set(argument, long);
  return long;
}

/** A call, and the same on one very long text, bag or map, whose growth shows a cost that is not linear in a value. */
function itemsOf(name: string, className: string, args: readonly Argument[]): Item[] {
  const item = itemOf(name, className, args);
  const long = args.map(lengthened);
  if (long.every((argument, index) => argument === args[index])) return [item];
  return [item, { ...itemOf(`${name}/long`, className, long), trotterOnly: true }];
}

/** The items of every function in the table, and the names of those for which no arguments are known. */
export function functionItems(): { items: Item[]; untimed: string[] } {
  const items: Item[] = [];
  const untimed: string[] = [];
  for (const { javaPackage, functions } of SECTIONS) {
    for (const [short, definition] of Object.entries(functions())) {
      const name = javaPackage === BUILTIN ? short : `${javaPackage.split('.').at(-1)}.${short}`;
      const [, ...calls] = CALLS.find(([pattern]) => pattern.test(short)) ?? [short, argumentsOf(short, definition)];
      for (const [index, args] of calls.entries()) {
        if (!args.every((argument) => argument !== undefined)) untimed.push(name);
        else items.push(...itemsOf(index === 0 ? name : `${name}/${index + 1}`, `${javaPackage}.${short}`, args));
      }
    }
  }
  return { items, untimed };
}
