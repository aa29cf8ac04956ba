import { PigError } from '../../diagnostics/diagnostic.ts';

/** The arguments of either AvroStorage. */
export interface AvroOptions {
  readonly piggybank: boolean;
  recordName: string;
  nullable: boolean;
  namespace?: string;
  /** A schema's text. */
  schema?: string;
  schemaFile?: string;
  /** Avro data whose schema is copied. */
  exampleFile?: string;
  recursive?: boolean;
  doubleColons?: boolean;
  /** The fields of all files are loaded, and not only those of the first. */
  mergesSchemas?: boolean;
}

const BUILTIN_OPTIONS = '-namespace NAME, -schemafile FILE, -examplefile FILE, -allowrecursive, -doublecolons';
const PIGGYBANK_OPTIONS =
  'schema, schema_file, schema_uri, same, nullable, multiple_schemas, no_schema_check, index, debug';
const PIGGYBANK_FLAGS = ['no_schema_check', 'multiple_schemas', 'ignore_bad_files'];

function badOption(problem: string, known: string): PigError {
  return new PigError('bad-option', `AvroStorage ${problem}`, { hint: `its options are ${known}` });
}

export function builtinOptions([first = '', flags = '']: readonly string[]): AvroOptions {
  const options: AvroOptions = { piggybank: false, recordName: 'pig_output', nullable: true };
  if (/^\s*[{["]/.test(first)) options.schema = first;
  else if (first !== '') options.recordName = first;
  const words = flags.split(/\s+/).filter((word) => word !== '');
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const is = (name: string): boolean => word === `-${name}` || word === `--${name}`;
    const value = (): string => {
      if (words.length === 0) throw badOption(`needs a value after ${word}`, BUILTIN_OPTIONS);
      return words.splice(0, 1)[0];
    };
    if (is('n') || is('namespace')) options.namespace = value();
    else if (is('f') || is('schemafile')) options.schemaFile = value();
    else if (is('e') || is('examplefile')) options.exampleFile = value();
    else if (is('r') || is('allowrecursive')) options.recursive = true;
    else if (is('d') || is('doublecolons')) options.doubleColons = true;
    else throw badOption(`does not have the option ${word}`, BUILTIN_OPTIONS);
  }
  return options;
}

/** The arguments are one JSON object, or names that are each followed by a value. */
function piggybankSettings(args: readonly string[]): [string, unknown][] {
  if (args.length === 1 && args[0].trimStart().startsWith('{')) {
    try {
      return Object.entries(JSON.parse(args[0]));
    } catch (error) {
      throw badOption(`was given malformed JSON: ${(error as Error).message}`, PIGGYBANK_OPTIONS);
    }
  }
  const settings: [string, unknown][] = [];
  for (let index = 0; index < args.length; index++) {
    const name = args[index].trim();
    const value = PIGGYBANK_FLAGS.includes(name) ? true : args[++index]?.trim();
    if (value === undefined) throw badOption(`needs a value after '${name}'`, PIGGYBANK_OPTIONS);
    settings.push([name, value]);
  }
  return settings;
}

export function piggybankOptions(args: readonly string[]): AvroOptions {
  const options: AvroOptions = { piggybank: true, recordName: 'TUPLE_0', nullable: true, recursive: true };
  for (const [name, value] of piggybankSettings(args)) {
    const text = typeof value === 'string' ? value : JSON.stringify(value);
    if (name === 'schema') options.schema = /^\w+$/.test(text) ? JSON.stringify(text) : text;
    else if (name === 'schema_file' || name === 'schema_uri') options.schemaFile = text;
    else if (name === 'same') options.exampleFile = text;
    else if (name === 'nullable') options.nullable = text.toLowerCase() === 'true';
    else if (name === 'multiple_schemas') options.mergesSchemas = true;
    else if (!['index', 'debug', 'no_schema_check'].includes(name))
      throw badOption(`does not have the option '${name}'`, PIGGYBANK_OPTIONS);
  }
  return options;
}
