import { PigError } from '../diagnostics/diagnostic.ts';
import { TEXT_BYTES, unnamedTuple } from '../values/types.ts';
import type { FormatDefinition } from './definition.ts';
import { parseDelimiter } from './delimiter.ts';

const BUILT_FLAGS = ['noschema', 'overwrite', 'true', 'false'];

function parseFlags(text = ''): string[] {
  const flags = text.split(/\s+/).flatMap((word) => word.replace(/^-+/, '') || []);
  const other = flags.find((flag) => !BUILT_FLAGS.includes(flag));
  if (other !== undefined) throw new PigError('not-supported', `PigStorage's option -${other} is not supported yet`);
  return flags;
}

export const pigStorage: FormatDefinition = {
  loader([text, flags]) {
    const delimiter = parseDelimiter(text);
    parseFlags(flags);
    return {
      kind: 'lines',
      delimiter,
      signature: () => ({ record: { kind: 'tuple', delimiter } }),
      splits: () => true,
    };
  },
  storer([text, flagText]) {
    const flags = parseFlags(flagText);
    return {
      kind: 'lines',
      delimiter: parseDelimiter(text),
      overwrites: flags.includes('overwrite') && !flags.includes('false'),
    };
  },
};

export const textLoader: FormatDefinition = {
  loader: () => ({ kind: 'lines', signature: () => ({ record: unnamedTuple([TEXT_BYTES]) }), splits: () => true }),
};
