import { PigError } from './diagnostics/diagnostic.ts';
import type { Loader, LoadStatement, Storer } from './formats/definition.ts';
import { builtInLoader, builtInStorer, isBuiltInFormat } from './formats/table.ts';
import { isServerFailure } from './fs/errors.ts';
import type { InputFile } from './fs/file-system.ts';
import { fileSystem } from './fs/files.ts';
import { listInputFiles, locationsIn } from './fs/locations.ts';
import { leadsAway } from './fs/paths.ts';
import type { TaskContext } from './functions/definition.ts';
import { bindFunction, findFunction, signatureOf } from './functions/table.ts';
import type { Catalog } from './plan/catalog.ts';
import { bindClosure, type ClosureOrigin } from './udf/closures.ts';
import { hostedLoader, hostedStorer } from './udf/hosted/formats.ts';
import { hostedImplementation } from './udf/hosted/implementation.ts';
import type { HostedOrigin } from './udf/hosted/origin.ts';
import { bindModuleFunction, moduleLoader, moduleStorer } from './udf/javascript/index.ts';
import { javaClass } from './udf/jvm/classes.ts';
import type { Registry, UserEntry } from './udf/registry.ts';
import { bindCommand } from './udf/stream/command.ts';
import type { Call, FormatUse, Origin } from './values/signature.ts';

// The functions and formats, built in or the user's, as the plan and as tasks see them.

export { type RecordReader, recordReader } from './formats/record-reader.ts';
export { RecordWriter } from './formats/record-writer.ts';
export { isoAt } from './functions/datetime/iso-text.ts';
export type { TaskContext } from './functions/definition.ts';
export { deliverPrinted, type Printed, relayPrintedBy } from './udf/javascript/containment.ts';
export { Streamer, type StreamUse } from './udf/stream/streamer.ts';

export function implementationOf(call: Call, origin: Origin | undefined, context: TaskContext): unknown {
  if (origin === undefined) return bindFunction(call).create(context);
  if (origin.kind === 'hosted') return hostedImplementation(call, origin as HostedOrigin, context);
  const binding =
    origin.kind === 'module' ? bindModuleFunction(call, origin) : bindClosure(call, origin as ClosureOrigin);
  return binding.create(context);
}

export function loaderFor(format: FormatUse): Loader {
  if (format.origin === undefined) return builtInLoader(format);
  return format.origin.kind === 'hosted' ? hostedLoader(format) : moduleLoader(format);
}

export function storerFor(format: FormatUse): Storer {
  if (format.origin === undefined) return builtInStorer(format);
  return format.origin.kind === 'hosted' ? hostedStorer(format) : moduleStorer(format);
}

function inputsNow(location: string, base: string): InputFile[] {
  try {
    return listInputFiles(location, base);
  } catch (error) {
    // The run reports a missing input, if an output needs it.
    if (error instanceof PigError && !isServerFailure(error)) return [];
    throw error;
  }
}

/** Without `asksServers`, remote inputs count as not there yet. */
export function catalogWith(registry: Registry, asksServers = true): Catalog {
  // A registered jar may hold a class that is built in, as piggybank's does, and then no JVM starts.
  const usersOwn = (name: string, isBuiltIn: boolean): UserEntry | undefined =>
    registry.find(name) ?? (isBuiltIn ? undefined : javaClass(name, registry));
  return {
    async signature(call) {
      const entry = usersOwn(call.name, findFunction(call.name) !== undefined);
      return entry?.signature?.(call, registry) ?? signatureOf(bindFunction(call, undefined, registry.names()));
    },
    async loader(format, location, base, declared) {
      const inputs = (): InputFile[] =>
        asksServers || !locationsIn(location).some((one) => leadsAway(one, base)) ? inputsNow(location, base) : [];
      const statement: LoadStatement = { location, base, declared, inputs, files: fileSystem };
      const entry = usersOwn(format.name, isBuiltInFormat(format.name));
      return entry?.loader?.(format, statement, registry) ?? builtInLoader(format).signature(statement);
    },
    command: async (command, base) => bindCommand(command, base, registry),
    async storer(format, schema, location, base) {
      const entry = usersOwn(format.name, isBuiltInFormat(format.name));
      if (entry?.storer) return entry.storer(format, { schema, location, base }, registry);
      builtInStorer(format).check?.(schema, base);
      return undefined;
    },
  };
}
