import type { Load } from '../../plan/nodes.ts';
import { NO_PARTS, partNeed } from '../../values/need.ts';
import { TEXT_BYTES, type Type, tupleTypeOf } from '../../values/types.ts';
import { homed } from '../convert.ts';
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
  };
}

export function readLoad(pipeline: Pipeline, node: Load): void {
  const { code, plan } = pipeline;
  const reader = code.declare('task.reader', 'reader');
  const produce = (record: Val): void => {
    const val = homed(code, record);
    pipeline.produce(node, [() => val]);
  };
  const scan = code.function('scan', 0, () => {
    if (plan.loadShape === 'lines') scanLines(pipeline, node, reader, produce);
    else if (plan.loadShape === 'columns') scanColumns(pipeline, node, reader, produce);
    else {
      const tuple = code.name('tuple');
      code.block('loop', `for (const ${tuple} of ${reader}.batch.tuples)`, () =>
        produce(boxed(node.columns[0], tuple, 'false')),
      );
    }
  });
  code.line(`while (((task.site = ${code.site(node.span)}), ${reader}.next())) ${scan}();`);
}

/** The reader has marked every delimiter and line end, so a field is two loads away and the rest cost nothing. */
function scanLines({ code }: Pipeline, node: Load, reader: string, produce: (record: Val) => void): void {
  const [type] = node.columns;
  const [endRow, clean] = [code.const(`${reader}.endRow`), code.const(`${reader}.clean`)];
  const row = code.name('row');
  code.block('loop', `for (let ${row} = ${reader}.firstRow; ${row} < ${endRow}; ${row}++)`, () => {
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
  const row = code.name('row');
  const field = (type: Type, index: number): Val => {
    if (partNeed(need, index) === undefined) return nullOf(type);
    if (usualForm(type) !== 'slice') return boxed(type, code.const(`${columns[index]()}[${row}]`));
    const at = code.const(`${columns[index]()} + ${row} * 2`);
    const start = code.const(`i32[${at}]`);
    return { ...slice(type, start, code.const(`i32[${at} + 1]`), `(${start} === 0)`), clean };
  };
  code.block('loop', `for (let ${row} = 0; ${row} < ${count}; ${row}++)`, () => {
    const fields = (record.fields ?? []).map(({ type }, index) => code.lazy(() => homed(code, field(type, index))));
    produce(struct(record, fields));
  });
}
