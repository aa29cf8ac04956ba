import { PigError } from '../../diagnostics/diagnostic.ts';
import { u8 } from '../../runtime/heap.ts';
import { textAt } from '../../runtime/scratch.ts';
import { DateTime } from '../../values/datetime.ts';
import { truncateToLong } from '../../values/long.ts';
import type { Call } from '../../values/signature.ts';
import { CHARARRAY, DATETIME, LONG } from '../../values/types.ts';
import type { Long } from '../../values/value.ts';
import { defaultZone, type Zone, zoneOf } from '../../values/zone.ts';
import type { FunctionDefinition, FunctionTable } from '../definition.ts';
import { ON_SLICES, type Overload, scalar, TAKES_NULLS } from '../overloads.ts';
import { compiledArgument, isoSlice, notIso, quoted, remembering, skippedTime } from './arguments.ts';
import { isoAt } from './iso-text.ts';
import { DateParser } from './parser.ts';
import { wholeUnits } from './period.ts';
import { DatePrinter } from './printer.ts';

const parserOf = (pattern: string): DateParser => new DateParser(pattern);

function refusal({ problem }: DateParser, text: string, pattern: string, zone: Zone): PigError {
  if (problem === 'skipped-time') return skippedTime(text, zone);
  const fault = problem === 'mismatch' ? 'does not fit' : 'is not a real date or time, when read by';
  return new PigError('bad-date', `${quoted(text)} ${fault} the pattern '${pattern}'`, {
    hint: 'correct the pattern, or first remove such rows, for example a header, with FILTER and MATCHES',
  });
}

function parseIso(start: number, end: number): DateTime {
  const date = isoAt(start, end);
  if (date === null) throw notIso(textAt(start, end));
  return date;
}

const inZone = (date: DateTime, zone: Zone): DateTime => (date.zone === zone ? date : new DateTime(date.millis, zone));

/** A third argument, if there is one, is a constant zone. */
function createParser(_context: unknown, { args }: Call): (...slices: number[]) => DateTime {
  const parserAt = compiledArgument(args[1], parserOf);
  const id = args[2]?.literal;
  const chosen = typeof id === 'string' ? zoneOf(id) : undefined;
  return (start, end, pattern, patternEnd) => {
    const parser = parserAt(pattern, patternEnd);
    const zone = chosen ?? defaultZone();
    const date = parser.parse(u8, start, end, zone);
    if (date === null) throw refusal(parser, textAt(start, end), textAt(pattern, patternEnd), zone);
    return chosen === undefined ? date : inZone(date, chosen);
  };
}

function createParserOfAnyZone(): (text: string | null, pattern: string | null, id: string | null) => DateTime | null {
  const parsers = remembering(parserOf);
  const zones = remembering(zoneOf);
  return (text, pattern, id) => {
    if (text === null || pattern === null) return null;
    const zone = id === null ? defaultZone() : zones(id);
    const date = parsers(pattern).parseText(text, zone);
    if (date === null) throw refusal(parsers(pattern), text, pattern, zone);
    return inZone(date, zone);
  };
}

/** Slices serve only a constant zone, since a null zone does not give null: it means the default one. */
function withZone(summary: string, ...others: Overload[]): FunctionDefinition {
  const form = { takes: { text: CHARARRAY, pattern: CHARARRAY, zone: CHARARRAY }, returns: DATETIME };
  const constant = scalar(summary, ...others, { ...form, convention: ON_SLICES, create: createParser });
  const varying = scalar(summary, ...others, { ...form, convention: TAKES_NULLS, create: createParserOfAnyZone });
  return {
    summary,
    get forms(): readonly string[] {
      return varying.forms;
    },
    bind(call: Call): ReturnType<FunctionDefinition['bind']> {
      const { args } = call;
      if (args.length === 1 && others.length > 0 && args[0].type.kind === 'bytearray' && args[0].literal !== null) {
        throw new PigError('wrong-arguments', 'ToDate cannot tell whether a bytearray holds milliseconds or text', {
          hint: 'cast it: ToDate((chararray) x) or ToDate((long) x)',
        });
      }
      return (typeof args[2]?.literal === 'string' ? constant : varying).bind(call);
    },
  };
}

export function conversions(): FunctionTable {
  const fromIso: Overload = { takes: { iso: CHARARRAY }, returns: DATETIME, convention: ON_SLICES, run: parseIso };
  const byPattern: Overload = {
    takes: { text: CHARARRAY, pattern: CHARARRAY },
    returns: DATETIME,
    convention: ON_SLICES,
    create: createParser,
  };
  return {
    ToDate: withZone(
      'Makes a datetime from milliseconds since 1970, from ISO 8601 text, or from text that follows a Joda pattern.',
      { takes: { milliseconds: LONG }, returns: DATETIME, run: (millis: Long) => new DateTime(Number(millis)) },
      fromIso,
      byPattern,
    ),
    ToDateISO: scalar('The form of ToDate that reads ISO 8601 text.', fromIso),
    ToDate2ARGS: scalar('The form of ToDate that takes a pattern.', byPattern),
    ToDate3ARGS: withZone('The form of ToDate that takes a pattern and a time zone.'),
    ToString: scalar(
      'Prints a datetime in its own zone, as ISO 8601 text or by a Joda pattern.',
      { takes: { date: DATETIME }, returns: CHARARRAY, convention: ON_SLICES, run: isoSlice },
      {
        takes: { date: DATETIME, pattern: CHARARRAY },
        returns: CHARARRAY,
        convention: ON_SLICES,
        create(_context, { args }) {
          const printerAt = compiledArgument(args[1], (pattern) => new DatePrinter(pattern));
          return (date: DateTime, start: number, end: number) => printerAt(start, end).print(date);
        },
      },
    ),
    ToUnixTime: scalar('Gives the whole seconds since 1970.', {
      takes: { date: DATETIME },
      returns: LONG,
      run: (date: DateTime) => truncateToLong(wholeUnits(date.millis, 1000)),
    }),
    ToMilliSeconds: scalar('Gives the milliseconds since 1970.', {
      takes: { date: DATETIME },
      returns: LONG,
      run: (date: DateTime) => truncateToLong(date.millis),
    }),
    CurrentTime: scalar('Gives the time at which the run began, which is the same for every row.', {
      takes: {},
      returns: DATETIME,
      create: (context) => () => new DateTime(context.startedAt),
    }),
  };
}
