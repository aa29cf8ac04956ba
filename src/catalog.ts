import { loaderFor, storerFor } from './formats/table.ts';
import { bindFunction } from './functions/table.ts';
import type { Catalog } from './plan/catalog.ts';

// The functions and formats, as the plan and as tasks see them.

export type { Part } from './formats/definition.ts';
export { type RecordReader, recordReader } from './formats/record-reader.ts';
export { RecordWriter } from './formats/record-writer.ts';
export { isoAt } from './functions/datetime/iso-text.ts';
export type { TaskContext } from './functions/definition.ts';
export { bindFunction, loaderFor, storerFor };

export const catalog: Catalog = {
  async signature(call) {
    const { takes, returns, convention, volatile } = bindFunction(call);
    return { takes, returns, convention, volatile };
  },
  loader: async (format, location, base) => loaderFor(format).signature(location, base),
  checkStorer: async (format) => void storerFor(format),
};
