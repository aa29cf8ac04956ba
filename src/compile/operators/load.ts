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
  const scan = code.function('scan', '', () => {
    if (plan.loadShape?.kind === 'lines') scanLines(pipeline, node, reader, produce);
    else
      code.block('loop', `for (const tuple of ${reader}.tuples)`, () =>
        produce(boxed(node.columns[0], 'tuple', 'false')),
      );
  });
  code.line(`while (((task.site = ${code.site(node.span)}), ${reader}.next())) ${scan}();`);
}

/** The reader has marked every delimiter and line end, so a field is two loads away and the rest cost nothing. */
function scanLines({ code }: Pipeline, node: Load, reader: string, produce: (record: Val) => void): void {
  const [type] = node.columns;
  code.line(`const { firstRow, endRow, clean } = ${reader};`);
  code.block('loop', 'for (let row = firstRow; row < endRow; row++)', () => {
    code.line('const first = i32[row], last = i32[row + 1];');
    const line = (): SliceVal => ({
      ...slice(TEXT_BYTES, code.const('i32[first] + 1'), code.const('i32[last]')),
      clean: 'clean',
    });
    const field = (index: number): Val => {
      const start = code.const(`first + ${index} < last ? i32[first + ${index}] + 1 : 0`);
      const end = code.const(`first + ${index} < last ? i32[first + ${index + 1}] : 0`);
      return { ...slice(TEXT_BYTES, start, end, `(${start} === ${end})`), clean: 'clean' };
    };
    if (type.kind === 'tuple' && type.delimiter !== undefined) produce({ ...line(), type, field });
    else produce(struct(type, [code.lazy(() => homed(code, line()))]));
  });
}
