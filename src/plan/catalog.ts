import type { Call, FormatUse, LoaderSignature, Signature } from '../values/signature.ts';

/** What the plan asks of the world. Each method throws a `PigError` with no span, which the caller adds. */
export interface Catalog {
  /** Throws for an unknown name, or for arguments that fit none of the function's forms. */
  signature(call: Call): Promise<Signature>;
  loader(format: FormatUse, location: string, base: string): Promise<LoaderSignature>;
  checkStorer(format: FormatUse): Promise<void>;
}
