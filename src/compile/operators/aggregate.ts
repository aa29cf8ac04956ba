import type { Aggregate } from '../../plan/nodes.ts';
import { TEXT_BYTES, type Type } from '../../values/types.ts';
import { type Code, not } from '../code.ts';
import { asBoxed, asNumber, asSlice, homed, retype } from '../convert.ts';
import { Folds } from '../expressions/folds.ts';
import { guard } from '../expressions/logic.ts';
import type { Scope } from '../expressions/scope.ts';
import { isWide } from '../outline.ts';
import type { Pipeline } from '../pipeline.ts';
import type { Port } from '../ports.ts';
import { eachLookedUp, eachRecord, payloadOf } from '../records/loops.ts';
import {
  decoded,
  encoded,
  numberSize,
  payloadPieces,
  readNumber,
  readPayload,
  usualLayout,
  writeNumber,
} from '../records/payload.ts';
import { HEADER, type Piece, rawBytes, writeRecord } from '../records/writing.ts';
import { boxed, nullOf, type Row, slice, type Thunk, usualForm, type Val } from '../val.ts';
import { type Variable, variable } from '../variable.ts';
import { GroupKeys } from './group-keys.ts';

// A row becomes a record of its key and the states that it starts. From then on records are only merged, in a table
// before the exchange and in another after it.

/** One running value of a group. */
interface State {
  readonly type: Type;
  merge(state: Variable, later: Val): void;
}

const isBoxed = (type: Type): boolean => usualForm(type) === 'boxed';

const sizeInArea = (type: Type): number =>
  usualForm(type) === 'number' ? numberSize(type) : usualForm(type) === 'slice' ? 12 : 4;

/** A state in a table's area. Text is one of the table's slots, and a boxed value an index into its objects. */
function slot(code: Code, table: string, at: string, type: Type): Variable {
  if (usualForm(type) === 'number') {
    return { read: () => readNumber(code, at, type), write: (val) => writeNumber(code, at, asNumber(code, val)) };
  }
  if (usualForm(type) === 'slice') {
    const read = (): Val => {
      const start = code.const(`view.getInt32(${at}, true)`);
      return slice(type, start, code.const(`view.getInt32(${at} + 4, true)`), `(${start} === 0)`);
    };
    const write = (val: Val): void => {
      const { start, end, isNull } = asSlice(code, val);
      code.line(`if (${not(isNull)}) ${table}.texts.set(${at}, ${start}, ${end});`);
    };
    return { read, write };
  }
  return {
    read: () => boxed(type, code.const(`${table}.objects[view.getInt32(${at}, true)]`)),
    write: (val) => code.line(`${table}.setObject(${at}, ${asBoxed(code, val).value});`),
  };
}

class Grouping {
  readonly keys: GroupKeys;
  readonly folds: readonly Folds[];
  readonly states: readonly State[];
  private readonly code: Code;

  constructor(code: Code, node: Aggregate, port: Port) {
    this.code = code;
    this.keys = new GroupKeys(node, port);
    this.folds = node.measures.map((measure) => new Folds(code, measure.call));
    const keepFirst = (state: Variable, later: Val): void =>
      code.when('branch', state.read().isNull, () => state.write(later));
    this.states = [
      // A key that is only carried stays encoded, so the table holds no object for it.
      ...this.keys.carried.map((type): State => ({ type: isBoxed(type) ? TEXT_BYTES : type, merge: keepFirst })),
      ...this.folds.flatMap((folds) =>
        folds.shapes.map(
          ({ state: type }, index): State => ({ type, merge: (state, later) => folds.merge(index, state, later) }),
        ),
      ),
    ];
  }

  writeRecord(region: string, key: readonly Piece[], states: Row): void {
    const layout = this.states.map((state) => usualLayout(state.type));
    writeRecord(this.code, region, key, payloadPieces(this.code, layout, states));
  }

  /** Declares a table with the code that fills and empties it, and gives an expression for the three. */
  folding(emit: (entry: string, states: Row) => void): string {
    const { code, states } = this;
    let size = 0;
    const offsets = states.map(({ type }) => {
      size += sizeInArea(type);
      return size - sizeInArea(type);
    });
    const table = code.declare(`new GroupTable(${size})`, 'table');
    const slots = (area: string): Variable[] =>
      states.map(({ type }, index) => slot(code, table, `${area} + ${offsets[index]}`, type));
    const merge = code.function('merge', 2, (start, end) =>
      eachLookedUp(code, start, end, `${table}.locate`, `${table}.areas`, (record, area) => {
        const later = readPayload(
          code,
          states.map((state) => usualLayout(state.type)),
          payloadOf(record),
        );
        for (const [index, state] of slots(area).entries()) {
          code.apart(isWide(states), () => void states[index].merge(state, later[index]()));
        }
      }),
    );
    const emitAll = code.function('emit', 2, (start, end) =>
      eachRecord(code, start, end, (entry) => {
        const area = slots(code.const(payloadOf(entry), 'area'));
        emit(
          entry,
          area.map((state) => code.lazy(() => homed(code, state.read()))),
        );
      }),
    );
    return `{ table: ${table}, merge: ${merge}, emit: ${emitAll} }`;
  }
}

export function writeAggregate(pipeline: Pipeline, node: Aggregate, port: Port, scope: Scope): void {
  const { code } = pipeline;
  const { grouping, region } = pipeline.once(port, () => {
    const grouping = new Grouping(code, node, port);
    const writer = pipeline.writer(port.exchange);
    const folding = grouping.folding((entry, states) => {
      const key = rawBytes(code, code.const(`${entry} + ${HEADER}`), code.const(payloadOf(entry)));
      grouping.writeRecord(writer, [key], states);
    });
    const partial = code.declare(`new PartialAggregation(${folding}, ${code.allowance()}, ${writer})`, 'partial');
    pipeline.finishes.push({ node: undefined, statement: `${partial}.finish();` });
    return { grouping, region: code.declare(`${partial}.region`, 'region') };
  });
  const { key, carried } = grouping.keys.write(scope, port.input);
  const started = node.measures.flatMap(({ input, tuple, when }, index): Thunk[] => {
    const folds = grouping.folds[index];
    if (input !== port.input) return folds.shapes.map((shape) => () => nullOf(shape.state));
    if (when === undefined) return folds.shapes.map((_, fold) => () => folds.start(fold, scope.value(tuple)));
    const states = folds.shapes.map((shape) => variable(code, shape.state));
    guard(scope, when, () => {
      for (const [fold, state] of states.entries()) state.write(folds.start(fold, scope.value(tuple)));
    });
    return states.map((state) => state.read);
  });
  const kept = grouping.keys.carried.map(
    (type, index): Thunk =>
      isBoxed(type) ? () => encoded(code, retype(code, carried[index](), type)) : carried[index],
  );
  grouping.writeRecord(region, key, [...kept, ...started]);
}

export function readAggregate(pipeline: Pipeline, node: Aggregate): void {
  const { code, plan } = pipeline;
  const grouping = new Grouping(code, node, plan.portOf(node, 0));
  const folding = grouping.folding((entry, states) => {
    const rest = states.slice(grouping.keys.carried.length);
    const results = grouping.folds.map((folds) => {
      const own = rest.splice(0, folds.shapes.length);
      return code.lazy(() => homed(code, folds.finish(own.map((state) => state()))));
    });
    const carried = grouping.keys.carried.map((type, index) =>
      isBoxed(type) ? code.lazy(() => homed(code, decoded(code, asSlice(code, states[index]()), type))) : states[index],
    );
    pipeline.produce(node, [...grouping.keys.read(code, entry, () => carried), ...results]);
  });
  const final = code.declare(`new FinalAggregation(${folding}, ${code.allowance()})`, 'final');
  const inputs = node.inputs.map((_, index) => `task.input(${index})`);
  code.line(`while (task.nextPartition()) ${final}.run([${inputs.join(', ')}], task.inKeyOrder);`);
}
