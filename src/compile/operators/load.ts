import type { Load, Node } from '../../plan/nodes.ts';
import { NO_PARTS, partNeed } from '../../values/need.ts';
import { OPEN_TUPLE, TEXT_BYTES, type Type, tupleTypeOf } from '../../values/types.ts';
import type { Code } from '../code.ts';
import { asBoxed, homed } from '../convert.ts';
import { emitConstant } from '../expressions/constants.ts';
import type { Pipeline } from '../pipeline.ts';
import type { StageInput } from '../stage.ts';
import { boxed, nullOf, type SliceVal, slice, struct, usualForm, type Val } from '../val.ts';

export function inputOf({ code, needs }: Pipeline, node: Load): StageInput {
  const { format, names, columns, span } = node;
  return {
    format,
    names,
    record: tupleTypeOf(columns[0]),
    need: partNeed(needs.of(node), 0) ?? NO_PARTS,
    site: code.site(span),
    sitesInScan: code.sitesInScan,
  };
}

export function readLoad(pipeline: Pipeline, node: Load): void {
  const { code, plan } = pipeline;
  const reader = code.declare('task.reader', 'reader');
  const counter = node.sample === undefined ? undefined : pipeline.counter();
  const pass = (record: Val): void => {
    const val = homed(code, record);
    pipeline.produce(node, [() => val]);
  };
  const produce = (record: Val): void =>
    counter ? code.when('guard', `${counter}.count++ < ${node.sample}`, () => pass(record)) : pass(record);
  const produceFrom = (tuples: string, row: string): void =>
    produce(boxed(node.columns[0], code.const(`${tuples}[${row}]`, 'tuple'), 'false'));
  if (node.rows) {
    const tuples = asBoxed(code, emitConstant(code, node.rows, OPEN_TUPLE)).value;
    eachRow(code, '0', `${tuples}.length`, (row) => produceFrom(tuples, row));
    return;
  }
  const scan = code.function('scan', 0, () => {
    if (plan.loadShape === 'lines') scanLines(pipeline, node, reader, produce);
    else if (plan.loadShape === 'columns') scanColumns(pipeline, node, reader, produce);
    else {
      const tuples = code.const(`${reader}.batch.tuples`, 'tuples');
      eachRow(code, '0', `${tuples}.length`, (row) => produceFrom(tuples, row));
    }
  });
  const wantsMore = counter ? `${counter}.count < ${node.sample} && ` : '';
  code.line(`while (${wantsMore}((task.site = ${code.site(node.span)}), ${reader}.next())) ${scan}();`);
}

/** The loop over a batch of records. It notes the row only when something is thrown, so that costs nothing. */
function eachRow(code: Code, first: string, end: string, body: (row: string) => void): void {
  const row = code.let(first, 'row');
  code.line('try {');
  code.block('loop', `for (; ${row} < ${end}; ${row}++)`, () => {
    code.scan = code.current;
    body(row);
  });
  code.line(`} catch (error) { task.row = ${row}; throw error; }`);
}

/** The reader has marked every delimiter and line end, so a field is two loads away and the rest cost nothing. */
export function scanLines({ code }: Pipeline, node: Node, reader: string, produce: (record: Val) => void): void {
  const [type] = node.columns;
  const [endRow, clean] = [code.const(`${reader}.endRow`), code.const(`${reader}.clean`)];
  eachRow(code, `${reader}.firstRow`, endRow, (row) => {
    const [first, last] = [code.const(`i32[${row}]`, 'first'), code.const(`i32[${row} + 1]`, 'last')];
    const line = (): SliceVal => ({
      ...slice(TEXT_BYTES, code.const(`i32[${first}] + 1`), code.const(`i32[${last}]`)),
      clean,
    });
    const field = (index: number): Val => {
      const mark = code.const(`${first} + ${index}`, 'mark');
      const start = code.const(`${mark} < ${last} ? i32[${mark}] + 1 : 0`);
      const end = code.const(`${mark} < ${last} ? i32[${mark} + 1] : 0`);
      return { ...slice(TEXT_BYTES, start, end, `(${start} === ${end})`), clean };
    };
    if (type.kind === 'tuple' && type.delimiter !== undefined) produce({ ...line(), type, field });
    else produce(struct(type, [code.lazy(() => homed(code, line()))]));
  });
}

function scanColumns(pipeline: Pipeline, node: Load, reader: string, produce: (record: Val) => void): void {
  const { code } = pipeline;
  const { record, need } = inputOf(pipeline, node);
  const batch = code.const(`${reader}.batch`, 'batch');
  const [count, clean] = [code.const(`${batch}.count`), code.const(`${batch}.clean`)];
  const columns = (record.fields ?? []).map((_, index) =>
    code.lazy(() => code.const(`${batch}.columns[${index}]`, 'column')),
  );
  const field = (type: Type, index: number, row: string): Val => {
    if (partNeed(need, index) === undefined) return nullOf(type);
    if (usualForm(type) !== 'slice') return boxed(type, code.const(`${columns[index]()}[${row}]`));
    const at = code.const(`${columns[index]()} + ${row} * 2`);
    const start = code.const(`i32[${at}]`);
    return { ...slice(type, start, code.const(`i32[${at} + 1]`), `(${start} === 0)`), clean };
  };
  eachRow(code, '0', count, (row) => {
    const fields = (record.fields ?? []).map(({ type }, index) =>
      code.lazy(() => homed(code, field(type, index, row))),
    );
    produce(struct(record, fields));
  });
}
