import type { Call, FormatUse, LoaderSignature, Origin, Signature } from '../values/signature.ts';
import type { Schema } from '../values/types.ts';

/** What the plan asks of the world. Each method throws a `PigError` with no span, which the caller adds. */
export interface Catalog {
  /** Throws for an unknown name, or for arguments that fit none of the function's forms. */
  signature(call: Call): Promise<Signature>;
  loader(format: FormatUse, location: string, base: string, declared?: Schema): Promise<LoaderSignature>;
  /** Throws for rows that it cannot store. Gives its origin, if it is the user's. */
  storer(format: FormatUse, schema: Schema | undefined, location: string, base: string): Promise<Origin | undefined>;
}
