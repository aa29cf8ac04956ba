import { PigError } from '../../diagnostics/diagnostic.ts';
import { textAt } from '../../runtime/scratch.ts';
import type { Split } from '../../runtime/split.ts';
import { NO_PARTS, partNeed } from '../../values/need.ts';
import { BYTEARRAY, mapOf, unnamedTuple } from '../../values/types.ts';
import type { Value } from '../../values/value.ts';
import { canSplit } from '../byte-source.ts';
import type { ColumnBatch, FormatDefinition, Reading } from '../definition.ts';
import { JsonLines } from './json-lines.ts';
import { MAX_DEPTH, UntypedValues } from './untyped-values.ts';

/** `inputFormat` only chooses how to decompress, which the file's name tells. */
const FLAGS = ['nestedLoad', 'includeString', 'inputFormat'];

/** As in elephant-bird, a flag is on whatever value follows it. */
function parseFlags(text = ''): string[] {
  const flags = Array.from(text.matchAll(/(?:^|\s)-+([^\s=]+)/g), ([, flag]) => flag);
  const unknown = flags.find((flag) => !FLAGS.includes(flag));
  if (unknown === undefined) return flags;
  throw new PigError('bad-argument', `elephant-bird's JsonLoader has no option -${unknown}`, {
    hint: `its options are -${FLAGS.join(', -')}`,
  });
}

function mapColumns(flags: readonly string[], reading: Reading): (split: Split) => Iterable<ColumnBatch> {
  const isOn = (flag: string): boolean =>
    flags.includes(flag) || reading.properties.get(`elephantbird.jsonloader.${flag}`) === 'true';
  const values = new UntypedValues(isOn('nestedLoad'));
  const includesLine = isOn('includeString');
  const lines = new JsonLines(values.scanner, reading);
  const need = partNeed(reading.need, 0) ?? NO_PARTS;
  const readChunk = (path: string): ColumnBatch => {
    const maps: Value[] = [];
    const texts: Value[] = [];
    for (let row = lines.reader.firstRow; row < lines.reader.endRow; row++) {
      lines.begin(row);
      const { at, lineEnd } = values.scanner;
      const map = values.line(need);
      if (values.tooDeep) {
        throw new PigError('too-deep', `${path} has JSON that is nested more than ${MAX_DEPTH} deep`, {
          hint: `remove the line that begins ${textAt(at, at + 40)}`,
        });
      }
      if (map === undefined)
        lines.report(row, 'a line is not a JSON object whose whole numbers fit a long, so it is skipped');
      else {
        maps.push(map);
        texts.push(includesLine ? textAt(at, lineEnd) : null);
      }
    }
    return { count: maps.length, columns: [maps, texts], clean: true };
  };
  return (split) => lines.batches(split, () => readChunk(split.path));
}

export const elephantBirdLoader: FormatDefinition = {
  loader([text]) {
    const flags = parseFlags(text);
    return {
      kind: 'records',
      signature({ declared = [] }) {
        // A property can ask for the line too, and properties are not known yet.
        const hasLine = flags.includes('includeString') || declared.length > 1;
        return { record: unnamedTuple(hasLine ? [mapOf(BYTEARRAY), BYTEARRAY] : [mapOf(BYTEARRAY)]) };
      },
      splits: canSplit,
      columns: (reading) => mapColumns(flags, reading),
    };
  },
};
