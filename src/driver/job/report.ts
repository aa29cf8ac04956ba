import { loaderFor } from '../../catalog.ts';
import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import type { Span } from '../../diagnostics/span.ts';
import { type Example, type Trouble, Troubles } from '../../diagnostics/troubles.ts';
import { countLinesBefore } from '../../formats/line-reader.ts';
import { isWithin } from '../../fs/paths.ts';
import { isRemote, relative } from '../../fs/urls.ts';
import type { Load } from '../../plan/nodes.ts';
import { causeOf, type Input } from './causes.ts';

const SHOWN_LENGTH = 80;

interface Entry {
  readonly span: Span | undefined;
  readonly trouble: Trouble;
  /** The input that the stage read, and the number of its records. */
  readonly load: Load | undefined;
  readonly records: number;
}

const counted = (count: number, one: string, many: string): string => `${count} ${count === 1 ? one : many}`;

function messageOf({ trouble: { problem, count }, load }: Entry): string {
  const input = `'${load?.location}'`;
  const width = load?.names?.length;
  const times = count === 1 ? 'once' : `${count} times`;
  switch (problem.kind) {
    case 'cast':
    case 'function':
      return `${problem.message}, and became null ${times}`;
    case 'misfit':
      return `${problem.message}, and it was passed on as it is ${times}`;
    case 'warned':
      return `${problem.message} (${times})`;
    case 'record':
      return `in ${counted(count, 'record', 'records')} of ${input}, ${problem.message}`;
    case 'short':
      return `${counted(count, 'row', 'rows')} of ${input} had fewer than ${width} fields, and the missing ones are null`;
    case 'long':
      return `${counted(count, 'row', 'rows')} of ${input} had more than ${counted(width ?? 0, 'field', 'fields')}, and the extra ones were dropped`;
    case 'blank':
      return `${counted(count, 'blank line', 'blank lines')} of ${input} became ${count === 1 ? 'a row' : 'rows'} of nulls`;
    case 'not-utf8':
      return `${counted(count, 'byte', 'bytes')} of ${input} ${count === 1 ? 'is' : 'are'} not UTF-8, and in a chararray became U+FFFD`;
    case 'utf16':
      return `${input} is UTF-16, and was read as UTF-8`;
    case 'binary':
      return `${input} is not plain text, and was read as if it were`;
    case 'far-year':
      return `${counted(count, 'datetime', 'datetimes')} had only digits, which were all read as the year`;
    case 'header':
      return `${input} seems to begin with a header, which was loaded as a row`;
    case 'quotes':
      return `${input} has quoted fields, and the quotes were loaded as text`;
  }
}

const CODES: Readonly<Record<Trouble['problem']['kind'], string>> = {
  cast: 'became-null',
  function: 'became-null',
  misfit: 'misfit-result',
  warned: 'function-warning',
  record: 'bad-record',
  short: 'short-rows',
  long: 'long-rows',
  blank: 'blank-lines',
  'not-utf8': 'not-utf8',
  utf16: 'utf16-input',
  binary: 'not-text',
  'far-year': 'far-year',
  header: 'header-row',
  quotes: 'quoted-fields',
};

function inputOf(load: Load | undefined, isStrict: boolean): Input {
  const loader = load && loaderFor(load.format);
  const delimiter = loader?.delimiter;
  return {
    delimiter: delimiter === undefined ? undefined : String.fromCharCode(delimiter),
    width: load?.names?.length,
    isStrict,
  };
}

/** What was wrong with a job's data, by its place in the script. */
export class LoadReport {
  private readonly entries = new Map<string, Entry>();
  private readonly linesBefore = new Map<string, number>();

  /** Adds the troubles of one stage. An input that two stages read has the same ones twice, so the larger count stands. */
  add(troubles: readonly Trouble[], sites: readonly Span[], load: Load | undefined, records: number): void {
    const ofStage = new Troubles();
    for (const trouble of troubles) ofStage.merge(trouble);
    for (const trouble of ofStage.take()) {
      const span: Span | undefined = sites[trouble.site];
      const key = [
        span?.source.name,
        span?.start,
        load?.location,
        trouble.problem.message ?? trouble.problem.kind,
      ].join(' ');
      if (trouble.count > (this.entries.get(key)?.trouble.count ?? 0))
        this.entries.set(key, { span, trouble, load, records });
    }
  }

  diagnostics(severity: Diagnostic['severity'], base: string): Diagnostic[] {
    const entries = [...this.entries.values()];
    const garbles = ({ trouble }: Entry): boolean => ['utf16', 'binary'].includes(trouble.problem.kind);
    const garbled = new Set(entries.filter(garbles).map((entry) => entry.load));
    const told = new Set<string>();
    return entries.flatMap((entry): Diagnostic[] => {
      const { span, trouble, load, records } = entry;
      // Everything else that is wrong with such a file follows from its being that.
      if (garbled.has(load) && !garbles(entry)) return [];
      const cause = causeOf(trouble.problem, trouble.examples, inputOf(load, severity === 'error'));
      // A schema may name only the first fields.
      if (trouble.problem.kind === 'long' && trouble.count >= records && cause === undefined && severity === 'warning')
        return [];
      const lines = [...new Set(trouble.examples.map((example) => this.describe(example, base, garbles(entry), true)))];
      if (cause !== undefined && !told.has(`${load?.location} ${cause}`)) lines.push(cause);
      told.add(`${load?.location} ${cause}`);
      return [
        {
          severity,
          code: CODES[trouble.problem.kind],
          message: messageOf(entry),
          span,
          hint: lines.join('\n') || undefined,
        },
      ];
    });
  }

  /** The file, the line and the text, as far as they are known. */
  describe({ text, place }: Example, base: string, isGarbled = false, isQuoted = text !== ''): string {
    const shown = JSON.stringify(text.slice(0, SHOWN_LENGTH)) + (text.length > SHOWN_LENGTH ? '...' : '');
    if (place === undefined) return `such as ${shown}`;
    const { path, from, line } = place;
    const file = !isRemote(path) && isWithin(path, base) ? relative(base, path) : path;
    if (isGarbled) return file;
    if (line === undefined) return file + (isQuoted ? `: ${shown}` : '');
    const before = this.linesBefore.get(`${from} ${path}`) ?? countLinesBefore(path, from);
    this.linesBefore.set(`${from} ${path}`, before);
    return `${file}:${before + line}${isQuoted ? `: ${shown}` : ''}`;
  }
}
