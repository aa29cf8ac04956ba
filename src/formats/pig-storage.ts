import { basename } from 'node:path';
import { PigError } from '../diagnostics/diagnostic.ts';
import { closest } from '../diagnostics/suggest.ts';
import type { FileSystem } from '../fs/file-system.ts';
import type { Split } from '../runtime/split.ts';
import { CHARARRAY, type Schema, TEXT_BYTES, unnamedTuple } from '../values/types.ts';
import { canSplit } from './byte-source.ts';
import type { FormatDefinition, LoadStatement } from './definition.ts';
import { parseDelimiter } from './delimiter.ts';
import { readSchemaFile, writeSchemaFile } from './schema-file.ts';
import { openTaggedLines, separatorFor } from './tagged-lines.ts';

const FLAGS = ['schema', 'noschema', 'tagFile', 'tagPath', 'tagsource', 'overwrite'];

interface Tag {
  /** Its field's name, where the schema comes from a file. */
  readonly name: string;
  of(path: string): string;
}

/** Each flag with the word after it. As in Pig, other words with no dash are ignored. */
function parseFlags(text = ''): ReadonlyMap<string, string | undefined> {
  const flags = new Map<string, string | undefined>();
  for (const [, flag, value] of text.matchAll(/(?<!\S)-+([^\s=]+)(?:[\s=]+([^\s-]+))?/g)) {
    if (!FLAGS.includes(flag)) {
      const near = closest(flag, FLAGS);
      throw new PigError('bad-format-argument', `PigStorage has no option -${flag}`, {
        hint: near ? `did you mean -${near}?` : 'it has -schema, -noschema, -tagFile, -tagPath and -overwrite',
      });
    }
    flags.set(flag, value);
  }
  return flags;
}

function tagOf(flags: ReadonlyMap<string, unknown>): Tag | undefined {
  if (flags.has('tagFile') || flags.has('tagsource')) return { name: 'INPUT_FILE_NAME', of: (path) => basename(path) };
  return flags.has('tagPath') ? { name: 'INPUT_FILE_PATH', of: (path) => `file:${path}` } : undefined;
}

function storedSchema(statement: LoadStatement, isRequired: boolean, tag: Tag | undefined): Schema | undefined {
  const { declared, location } = statement;
  const stored = readSchemaFile(statement);
  if (stored === undefined) {
    if (!isRequired || declared !== undefined || statement.inputs().length === 0) return undefined;
    throw new PigError('no-schema-file', `-schema is given, but '${location}' has no .pig_schema`, {
      hint: 'leave out -schema, and give the schema with AS',
    });
  }
  const schema = tag ? [{ name: tag.name, type: CHARARRAY }, ...stored] : stored;
  if (declared === undefined || declared.length === schema.length) return schema;
  throw new PigError(
    'schema-mismatch',
    `AS has ${declared.length} fields, but the schema stored with '${location}' gives ${schema.length}`,
    { hint: "to ignore the stored schema, give PigStorage the option '-noschema'" },
  );
}

export const pigStorage: FormatDefinition = {
  loader([text, flagText]) {
    const delimiter = parseDelimiter(text);
    const flags = parseFlags(flagText);
    const tag = tagOf(flags);
    return {
      kind: 'lines',
      delimiter,
      splits: canSplit,
      signature(statement) {
        const tags = tag ? statement.inputs().map(({ path }) => tag.of(path)) : [];
        return {
          record: { kind: 'tuple', delimiter: separatorFor(tags, delimiter) },
          schema: flags.has('noschema') ? undefined : storedSchema(statement, flags.has('schema'), tag),
        };
      },
      open:
        tag &&
        ((split: Split, files: FileSystem, separator = delimiter) =>
          openTaggedLines(split, files, { tag: tag.of(split.path), delimiter, separator })),
    };
  },
  storer([text, flagText]) {
    const delimiter = parseDelimiter(text);
    const flags = parseFlags(flagText);
    return {
      kind: 'lines',
      delimiter,
      overwrites: flags.has('overwrite') && (flags.get('overwrite') ?? 'true').toLowerCase() === 'true',
      finish: flags.has('schema') ? (storing, files) => writeSchemaFile(storing, files, delimiter) : undefined,
    };
  },
};

export const textLoader: FormatDefinition = {
  loader: () => ({ kind: 'lines', signature: () => ({ record: unnamedTuple([TEXT_BYTES]) }), splits: canSplit }),
};
