import type { Load } from '../../plan/nodes.ts';
import { TEXT_BYTES } from '../../values/types.ts';
import { homed } from '../convert.ts';
import type { Pipeline } from '../pipeline.ts';
import { boxed, type SliceVal, slice, struct, type Val } from '../val.ts';

export function readLoad(pipeline: Pipeline, node: Load): void {
  const { code, plan } = pipeline;
  const reader = code.declare('task.reader', 'reader');
  const produce = (record: Val): void => {
    const val = homed(code, record);
    pipeline.produce(node, [() => val]);
  };
  const scan = code.function('scan', 0, () => {
    if (plan.loadShape?.kind === 'lines') scanLines(pipeline, node, reader, produce);
    else {
      const tuple = code.name('tuple');
      code.block('loop', `for (const ${tuple} of ${reader}.tuples)`, () =>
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
