import type { Case } from '../../test/conformance/cases.mjs';
import { Dice } from './dice.ts';
import { cross, group, join, union } from './many-inputs.ts';
import { fieldsIn, type Relation } from './model.ts';
import { cube, distinct, extend, filter, foreach, order, rank, split, withScalar } from './one-input.ts';
import { Script } from './script.ts';
import { all, list, orSimply, print, type Text } from './text.ts';

const OPERATORS: readonly (readonly [number, (script: Script, input: Relation) => Relation | undefined])[] = [
  [4, foreach],
  [1.2, extend],
  [3, filter],
  [4, group],
  [3, join],
  [2.5, cross],
  [1.5, union],
  [1.2, distinct],
  [1.3, order],
  [0.6, rank],
  [0.7, split],
  [0.8, cube],
  [0.7, withScalar],
];
/** Past this guess at its size, a relation is stored as it is. */
const MOST_ROWS = 400;

function step(script: Script, input: Relation): Relation {
  const { dice } = script;
  const output = dice.weighted<Relation>(OPERATORS.map(([weight, apply]) => [weight, () => apply(script, input)]));
  const isGrouped = output.fields[0].name === 'group' && fieldsIn(output.fields[1].type, 'bag') !== undefined;
  return isGrouped && dice.chance(0.75) ? foreach(script, output) : output;
}

function stores({ dice, relations }: Script, last: Relation): Text {
  const others = relations.filter((relation) => relation !== last && relation.rows <= MOST_ROWS);
  const outputs = [last, ...dice.some(others, dice.one([0, 0, 0, 0, 1, 2]))];
  const statements = outputs.map((relation, index) => {
    const isDescribed = dice.chance(0.5);
    // The name of the folder says whether the order of its rows is compared.
    const store = ({ alias, isOrdered }: Relation): string =>
      `${isDescribed ? `DESCRIBE ${alias};\n` : ''}STORE ${alias} INTO 'out${index}${isOrdered ? '-ordered' : ''}';\n`;
    return orSimply(store(relation), ...relations.slice(0, relations.indexOf(relation)).map(store));
  });
  return list(statements, '');
}

/** A valid script and its files, laid out as in a case file. Its results are fixed, up to the order of rows and bags. */
export function generate(seed: number): Text {
  const script = new Script(new Dice(`script ${seed}`));
  let last = script.load();
  const mostRows = Math.max(MOST_ROWS, last.rows * 3);
  for (let steps = script.dice.between(1, 5); steps > 0 && last.rows <= mostRows; steps--) last = step(script, last);
  // The shrinker starts from the end, and a moved STORE frees the most.
  return all([list(script.statements, ''), stores(script, last), list(script.files, '', 0)], '');
}

export function toCase(sample: Text): Case {
  const [script, ...files] = Buffer.from(print(sample))
    .toString('latin1')
    .split(/^--- file /m);
  const sections = files.map((file) => {
    const end = file.indexOf('\n');
    return { kind: 'file', target: file.slice(0, end), text: file.slice(end + 1) } as const;
  });
  return { id: 'generated', flags: [], script, sections };
}
