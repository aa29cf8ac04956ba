import type { Call, FormatUse, LoaderSignature, Signature } from '../values/signature.ts';
import type { Schema } from '../values/types.ts';

/** What the plan asks of the world. Each method throws a `PigError` with no span, which the caller adds. */
export interface Catalog {
  /** Throws for an unknown name, or for arguments that fit none of the function's forms. */
  signature(call: Call): Promise<Signature>;
  loader(format: FormatUse, location: string, base: string, declared?: Schema): Promise<LoaderSignature>;
  checkStorer(format: FormatUse, schema: Schema | undefined, base: string): Promise<void>;
}
