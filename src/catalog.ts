import { PigError } from './diagnostics/diagnostic.ts';
import { loaderFor, storerFor } from './formats/table.ts';
import type { InputFile } from './fs/file-system.ts';
import { localFileSystem } from './fs/local.ts';
import { listInputFiles } from './fs/locations.ts';
import type { Binding } from './functions/definition.ts';
import { bindFunction } from './functions/table.ts';
import type { Catalog } from './plan/catalog.ts';
import { closureAt } from './udf/closures.ts';
import type { Registry } from './udf/registry.ts';
import type { Call, Origin } from './values/signature.ts';

// The functions and formats, as the plan and as tasks see them.

export { type RecordReader, recordReader } from './formats/record-reader.ts';
export { RecordWriter } from './formats/record-writer.ts';
export { isoAt } from './functions/datetime/iso-text.ts';
export type { TaskContext } from './functions/definition.ts';
export { loaderFor, storerFor };

export function bindingOf(call: Call, origin: Origin | undefined): Binding {
  return bindFunction(call, origin && closureAt(origin));
}

export const catalogWith = (registry: Registry): Catalog => ({
  async signature(call) {
    const origin = registry.originOf(call.name);
    const { takes, returns, convention, volatile } = bindingOf(call, origin);
    return { takes, returns, convention, volatile, origin };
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
});
