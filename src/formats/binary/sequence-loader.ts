import type { LoaderSignature } from '../../values/signature.ts';
import { BYTEARRAY, unnamedTuple } from '../../values/types.ts';
import type { FormatDefinition, LoadStatement } from '../definition.ts';
import { peek } from './file-window.ts';
import { SEQUENCE_FORMAT, sequenceColumns, takeSequenceHeader } from './sequence-file.ts';
import { writableType } from './writables.ts';

/** The loader has no schema, so a field is read as its own type only where AS declares that type. */
function signature({ declared, inputs, files }: LoadStatement): LoaderSignature {
  const classes = peek(inputs(), files, SEQUENCE_FORMAT, takeSequenceHeader)?.classes ?? ['', ''];
  const types = classes.map(writableType);
  return {
    record: unnamedTuple(
      types.map((type, index) => (type && type.kind === declared?.[index]?.type.kind ? type : BYTEARRAY)),
    ),
  };
}

export const sequenceFileLoader: FormatDefinition = {
  loader: () => ({ kind: 'records', hasHeader: true, signature, splits: () => true, columns: sequenceColumns }),
};
