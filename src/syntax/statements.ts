import type { Name, PigStatement, SplitBranch } from './ast.ts';
import { parseFunctionSpec, parseStreamCommand } from './clauses.ts';
import { commandKeywords } from './commands.ts';
import type { Cursor } from './cursor.ts';
import { parseCondition } from './expressions.ts';
import { parseString } from './literals.ts';
import { atOperator, operatorKeywords, parseInput, parseOperator, parseStore } from './operators.ts';

/** The statements that give no relation of their own. */
const STATEMENTS = new Map<string, (cursor: Cursor) => PigStatement>([
  ['store', parseStore],
  ['split', parseSplit],
  ['assert', parseAssert],
  ['define', parseDefine],
]);

/** One statement of Pig Latin proper, with its semicolon. */
export function parsePigStatement(cursor: Cursor): PigStatement {
  const statement = parseUnterminated(cursor);
  const endsInBlock =
    statement.kind === 'assign' &&
    statement.operator.kind === 'foreach' &&
    cursor.input.text[cursor.offset - 1] === '}';
  if (!endsInBlock || cursor.at(';')) cursor.semicolon();
  return statement;
}

function parseUnterminated(cursor: Cursor): PigStatement {
  const first = cursor.peek();
  const target = first.kind === 'word' && cursor.peek(1).key === '=' ? cursor.takeName('an alias') : undefined;
  const assigns = cursor.accept(target ? '=' : '=>');
  const rule = STATEMENTS.get(cursor.peek().key);
  if (rule) return rule(cursor);
  if (!assigns && !atOperator(cursor) && !cursor.at('(')) {
    cursor.unexpected('a statement', [...STATEMENTS.keys(), 'import', ...commandKeywords(), ...operatorKeywords()]);
  }
  const operator = parseOperator(cursor);
  return { kind: 'assign', alias: target && cursor.alias(target, true), operator, span: cursor.since(first) };
}

function parseSplit(cursor: Cursor): PigStatement {
  const first = cursor.next();
  const input = parseInput(cursor);
  cursor.expect('into');
  const branches: SplitBranch[] = [];
  let otherwise: { alias: Name; all: boolean } | undefined;
  do {
    const target = cursor.takeName('an alias');
    if (branches.length > 0 && !otherwise && cursor.accept('otherwise')) {
      otherwise = { alias: cursor.alias(target, true), all: cursor.accept('all') };
    } else {
      cursor.expect('if');
      branches.push({
        condition: parseCondition(cursor),
        alias: cursor.alias(target, true),
        span: cursor.since(target),
      });
    }
  } while (cursor.accept(','));
  return { kind: 'split', input, branches, otherwise, span: cursor.since(first) };
}

function parseAssert(cursor: Cursor): PigStatement {
  const first = cursor.next();
  const input = parseInput(cursor);
  cursor.expect('by');
  const condition = parseCondition(cursor);
  const message = cursor.accept(',') ? parseString(cursor, 'a message in single quotes').value : undefined;
  return { kind: 'assert', input, condition, message, span: cursor.since(first) };
}

function parseDefine(cursor: Cursor): PigStatement {
  const first = cursor.next();
  const alias = cursor.name('a name');
  return cursor.peek().kind === 'command'
    ? { kind: 'defineCommand', alias, command: parseStreamCommand(cursor), span: cursor.since(first) }
    : { kind: 'defineFunction', alias, function: parseFunctionSpec(cursor), span: cursor.since(first) };
}
