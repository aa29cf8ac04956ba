import type { Origin } from '../../values/signature.ts';
import type { Schema } from '../../values/types.ts';

/** A registered file as one CommonJS text, which any thread can run without waiting. */
export interface Program {
  readonly path: string;
  readonly code: string;
  /** A source map as JSON, whose sources are relative to the folder of `path`. Absent if the code is the file's own. */
  readonly map?: string;
  /** The files that the code names by their index: packages that Node loads, and modules that ask where they are. */
  readonly places: readonly string[];
}

export interface ModuleOrigin extends Origin {
  readonly kind: 'module';
  readonly program: Program;
  readonly session: number;
  /** Differs for each REGISTER, so a file that has changed is run again. */
  readonly registration: number;
  readonly member: string;
  /** For a loader: the fields that its rows are read as. */
  readonly fields?: Schema;
}

/** What a program's code calls, beside the names of CommonJS. */
export const HOOKS = { declare: '__trotterDeclare', metaOf: '__trotterMetaOf', place: 'trotter-place:' } as const;
