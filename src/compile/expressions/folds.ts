import type { FoldShape } from '../../values/signature.ts';
import { type Code, choose, not } from '../code.ts';
import { asBoxed, asNumber, asRows, asSlice, eachTuple, fieldOf } from '../convert.ts';
import { boxed, number, slice, usualForm, type Val } from '../val.ts';
import { type Variable, variable } from '../variable.ts';
import { type CallExpr, implementationOf } from './calls.ts';
import { emitCast } from './casts.ts';

function foldsOf(call: CallExpr): readonly FoldShape[] {
  const { convention } = call.signature;
  return convention.kind === 'aggregate' ? convention.folds : [];
}

/** A state outlives the row that started it, so text is copied. */
function stateVariable(code: Code, { state: type, chooses }: FoldShape): Variable {
  if (!chooses) return variable(code, type, usualForm(type) === 'number' ? 'number' : 'boxed');
  const copy = code.declare('new Region()', 'copy');
  const isNull = code.let('true');
  code.line(`${copy}.clear();`);
  return {
    read: () => slice(type, `${copy}.start`, `${copy}.at`, isNull),
    write(val: Val): void {
      const { start, end } = asSlice(code, val);
      code.line(`${copy}.clear(); ${copy}.append(${start}, ${end}); ${isNull} = false;`);
    },
  };
}

/** One call of an aggregate function. A real bag and a fused GROUP both use it. */
export class Folds {
  readonly shapes: readonly FoldShape[];
  private readonly code: Code;
  private readonly call: CallExpr;
  private readonly name: string;
  private readonly site: number;

  constructor(code: Code, call: CallExpr) {
    this.code = code;
    this.call = call;
    this.shapes = foldsOf(call);
    ({ name: this.name, site: this.site } = implementationOf(code, call));
  }

  /** The state that one tuple starts. */
  start(index: number, tuple: Val): Val {
    const { code } = this;
    const { from, state, of } = this.shapes[index];
    if (from === 'one') return number(state, '1');
    if (from === 'present') {
      const first = fieldOf(code, tuple, 0);
      const { isNull } = of ? emitCast(code, first, of, this.call) : first;
      return number(state, code.named(choose(isNull, '0', '1')), isNull);
    }
    if (from === 'first') return emitCast(code, fieldOf(code, tuple, 0), state, this.call);
    const start = code.declare(`${this.name}.folds[${index}].start`, 'start');
    const started = `(task.site = ${this.site}, ${start}(${asBoxed(code, tuple).value}))`;
    return boxed(state, code.const(choose(tuple.isNull, 'null', started)));
  }

  merge(index: number, state: Variable, later: Val): void {
    const { code } = this;
    const shape = this.shapes[index];
    const merge = code.declare(`${this.name}.folds[${index}].merge`, 'merge');
    const inForm = usualForm(shape.state) === 'number' ? asNumber : asBoxed;
    code.when('branch', not(later.isNull), () => {
      if (shape.chooses) {
        const [held, given] = [asSlice(code, state.read()), asSlice(code, later)];
        const stands = `${held.isNull} || ${merge}(${held.start}, ${held.end}, ${given.start}, ${given.end})`;
        code.when('branch', stands, () => state.write(given));
        return;
      }
      const added = inForm(code, later);
      const earlier = inForm(code, state.read());
      const value = code.const(choose(earlier.isNull, added.value, `${merge}(${earlier.value}, ${added.value})`));
      state.write({ form: added.form, type: shape.state, value, isNull: 'false' });
    });
  }

  finish(states: readonly Val[], isNull = 'false'): Val {
    const { code } = this;
    const values = states.map((state) => asBoxed(code, state).value);
    const finished = `(task.site = ${this.site}, ${this.name}.finish(${values.join(', ')}))`;
    return boxed(this.call.type, code.const(choose(isNull, 'null', finished)));
  }
}

export function foldBag(code: Code, call: CallExpr, bag: Val): Val {
  const folds = new Folds(code, call);
  const { size } = asRows(code, bag);
  if (size !== undefined && folds.shapes.every((shape) => shape.from === 'one')) {
    const counts = folds.shapes.map((shape) => number(shape.state, size, `(${size} === 0)`));
    return folds.finish(counts, bag.isNull);
  }
  const states = folds.shapes.map((shape) => stateVariable(code, shape));
  eachTuple(code, bag, (tuple) => {
    for (const [index, state] of states.entries()) folds.merge(index, state, folds.start(index, tuple));
  });
  return folds.finish(
    states.map((state) => state.read()),
    bag.isNull,
  );
}
