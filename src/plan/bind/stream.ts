import { PigError } from '../../diagnostics/diagnostic.ts';
import type { Span } from '../../diagnostics/span.ts';
import type { Name, Operator, StreamChannel, StreamCommand } from '../../syntax/ast.ts';
import type { FormatUse } from '../../values/signature.ts';
import type { Type } from '../../values/types.ts';
import { column, field, project } from '../build.ts';
import type { Node, Stream } from '../nodes.ts';
import { type Context, located, suggestion } from './context.ts';
import { declare } from './generate.ts';
import { type Relation, relationOf, rowOf, termOf } from './relation.ts';

/** One column: each row as it leaves the plan, for a file, the screen or a command. */
export function writtenRows(relation: Relation, span: Span): Node {
  const written = relation.uncut ?? relation;
  return written.packed ? written.node : project(written.node, [rowOf(written)], span);
}

function definedCommand({ name, span }: Name, { commands }: Context): StreamCommand {
  const command = commands.get(name);
  if (command) return command;
  throw new PigError('unknown-stream-command', `no command is called '${name}'`, {
    span,
    hint: suggestion(name, commands.keys()) ?? `write the command in backticks, or DEFINE ${name} \`...\`; first`,
  });
}

export async function bindStream(
  { through, as, span }: Extract<Operator, { kind: 'stream' }>,
  input: Relation,
  context: Context,
): Promise<Relation> {
  const written = 'command' in through ? through : definedCommand(through, context);
  const channel = ({ name, using }: StreamChannel): { name: string; format?: FormatUse } => ({
    name,
    format: using && context.resolve(using.name.name, using.args),
  });
  const statement = { ...written, inputs: written.inputs.map(channel), outputs: written.outputs.map(channel) };
  const command = await located(written.span, context.catalog.command(statement, context.base));
  const record: Type = { kind: 'tuple', delimiter: command.delimiters.output };
  const names = as?.map(({ name }) => name);
  const node: Stream = { kind: 'stream', inputs: [writtenRows(input, span)], columns: [record], command, names, span };
  const terms = as?.map((declared, index) => declare(termOf(field(column(record, 0), index)), declared, declared.span));
  return terms ? relationOf(node, terms, span) : { node, packed: true };
}
