import type { StreamCommand } from '../syntax/ast.ts';
import type { Call, FormatUse, LoaderSignature, Origin, Signature } from '../values/signature.ts';
import type { Schema } from '../values/types.ts';
import type { CommandOrigin } from './nodes.ts';

/** A command, with the function of each INPUT and OUTPUT as it is after DEFINE. */
type CommandUse = Omit<StreamCommand, 'inputs' | 'outputs'> &
  Record<'inputs' | 'outputs', readonly { readonly name: string; readonly format?: FormatUse }[]>;

/** What the plan asks of the world. Each method throws a `PigError` with no span, which the caller adds. */
export interface Catalog {
  /** Throws for an unknown name, or for arguments that fit none of the function's forms. */
  signature(call: Call): Promise<Signature>;
  loader(format: FormatUse, location: string, base: string, declared?: Schema): Promise<LoaderSignature>;
  /** Throws for rows that it cannot store. Gives its origin, if it is the user's. */
  storer(format: FormatUse, schema: Schema | undefined, location: string, base: string): Promise<Origin | undefined>;
  command(command: CommandUse, base: string): Promise<CommandOrigin>;
}
