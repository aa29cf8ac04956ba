import { PigError } from './diagnostics/diagnostic.ts';
import { loaderFor, storerFor } from './formats/table.ts';
import type { InputFile } from './fs/file-system.ts';
import { localFileSystem } from './fs/local.ts';
import { listInputFiles } from './fs/locations.ts';
import { bindFunction } from './functions/table.ts';
import type { Catalog } from './plan/catalog.ts';

// The functions and formats, as the plan and as tasks see them.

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
  async loader(format, location, base, declared) {
    const inputs = (): InputFile[] => {
      try {
        return listInputFiles(location, base);
      } catch (error) {
        // The run reports a missing input, if an output needs it.
        if (error instanceof PigError) return [];
        throw error;
      }
    };
    return loaderFor(format).signature({ location, base, declared, inputs, files: localFileSystem });
  },
  checkStorer: async (format, schema, base) => storerFor(format).check?.(schema, base),
};
