import { u8 } from '../../../runtime/heap.ts';
import { CHARARRAY } from '../../../values/types.ts';
import { parseZone, type Zone, zoneOf } from '../../../values/zone.ts';
import { badOptions } from '../../builtin/arguments.ts';
import { DateParser } from '../../datetime/parser.ts';
import { DatePrinter } from '../../datetime/printer.ts';
import type { FunctionDefinition } from '../../definition.ts';
import { ON_SLICES, scalar } from '../../overloads.ts';

const LOG_PATTERN = 'dd/MMM/yyyy:HH:mm:ss Z';
const DAY_PATTERN = 'yyyy-MM-dd';
const GMT_OFFSET = /^GMT([+-])(\d\d?):?(\d\d)?$/;
/** Java's `TimeZone` knows these, and Joda does not. */
const SHORT_IDS: Readonly<Record<string, string>> = {
  PST: 'America/Los_Angeles',
  CST: 'America/Chicago',
  AST: 'America/Anchorage',
  BST: 'Asia/Dhaka',
  IST: 'Asia/Kolkata',
  CTT: 'Asia/Shanghai',
  JST: 'Asia/Tokyo',
  AET: 'Australia/Sydney',
  ECT: 'Europe/Paris',
};

function javaZone(id: string): Zone {
  const [, sign, hours, minutes = '00'] = GMT_OFFSET.exec(id) ?? [];
  if (sign !== undefined) return zoneOf(`${sign}${hours.padStart(2, '0')}:${minutes}`);
  return parseZone(id) ?? zoneOf(SHORT_IDS[id] ?? id);
}

export const dateExtractor = (): FunctionDefinition =>
  scalar(
    "Rewrites a web log's time as yyyy-MM-dd in GMT; DEFINE may give (output), (input, output) or (input, output, zone).",
    {
      takes: { time: CHARARRAY },
      returns: CHARARRAY,
      convention: ON_SLICES,
      create(context, call) {
        const { options } = call;
        if (options.length > 3) throw badOptions(call, `${call.name}('${LOG_PATTERN}', '${DAY_PATTERN}', 'GMT')`);
        const [input = LOG_PATTERN, output = DAY_PATTERN, id = 'GMT'] =
          options.length === 1 ? [LOG_PATTERN, options[0]] : options;
        const parser = new DateParser(input, 'java');
        const printer = new DatePrinter(output, 'java');
        const zone = javaZone(id);
        return (start: number, end: number): number => {
          const date = parser.parse(u8, start, end, zone);
          if (date !== null) return printer.print(date);
          context.warn('DateExtractor was given text that does not fit its pattern');
          return -1;
        };
      },
    },
  );
