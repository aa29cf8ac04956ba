import { PigError } from '../../diagnostics/diagnostic.ts';
import { Decimal } from '../../values/decimal.ts';
import { typeOfDynamic, untag } from '../../values/dynamic.ts';
import { javaHashCode } from '../../values/map-order.ts';
import type { Dynamic, Long, Tuple } from '../../values/value.ts';
import { formatFraction, formatWhole, type Specifier } from './format-numbers.ts';
import { formatTime, isTimeField } from './format-times.ts';
import { javaText } from './java-objects.ts';

const SPECIFIER = /%(?:(\d+)\$)?([-#+ 0,(<]*)([1-9]\d*)?(?:\.(\d+))?([tT]?[a-zA-Z%])?/g;
const MAX_WIDTH = 1_000_000;
const MAX_CODE_POINT = 0x10ffff;
const WHOLE_BITS: Readonly<Record<string, number | undefined>> = { int: 32, long: 64, biginteger: undefined };

/** The flags that each conversion allows. A dot stands for a precision. */
const ALLOWED: Readonly<Record<string, string>> = {
  s: '-.',
  b: '-.',
  h: '-.',
  c: '-',
  t: '-',
  d: '-+ 0,(',
  o: '-#+ 0(',
  x: '-#+ 0(',
  e: '-#+ 0(.',
  f: '-#+ 0,(.',
  g: '-+ 0,(.',
  a: '-#+ 0.',
  '%': '-',
  n: '',
};

type Piece = (args: Tuple) => string;

function isValid({ flags, width, precision, conversion }: Specifier, written: string): boolean {
  const allowed = ALLOWED[conversion];
  if (allowed === undefined || /[DFON]/.test(written[0]) || Math.max(width, precision ?? 0) > MAX_WIDTH) return false;
  if (conversion === 't' && !isTimeField(written.slice(1))) return false;
  if ((width === 0 && /[-0]/.test(flags)) || /-.*0|0.*-|\+.* | .*\+|(.).*\1/.test(flags)) return false;
  return [...flags, ...(precision === undefined ? '' : '.')].every((flag) => allowed.includes(flag));
}

/** Gives undefined if the conversion does not take this type. */
function convert(dynamic: Dynamic, specifier: Specifier, written: string): string | undefined {
  const { kind } = typeOfDynamic(dynamic);
  const value = untag(dynamic);
  switch (specifier.conversion) {
    case 's':
      return javaText(dynamic).slice(0, specifier.precision);
    case 'b':
      return String(value !== false && value !== null).slice(0, specifier.precision);
    case 'h':
      if (typeof value !== 'string' && kind !== 'int') return undefined;
      return ((typeof value === 'string' ? javaHashCode(value) : Number(value)) >>> 0)
        .toString(16)
        .slice(0, specifier.precision);
    case 'c':
      return kind === 'int' && Number(value) >>> 0 <= MAX_CODE_POINT ? String.fromCodePoint(Number(value)) : undefined;
    case 't':
      return kind === 'long' ? formatTime(Number(value), written[1]) : undefined;
    case 'd':
    case 'o':
    case 'x':
      return kind in WHOLE_BITS ? formatWhole(BigInt(value as Long), WHOLE_BITS[kind], specifier) : undefined;
    default:
      if (value instanceof Decimal) return specifier.conversion === 'a' ? undefined : formatFraction(value, specifier);
      return kind === 'float' || kind === 'double' ? formatFraction(Number(value), specifier) : undefined;
  }
}

/** Java's `String.format`, for `Dynamic` arguments. */
export function javaFormatter(format: string): Piece {
  const fail = (reason: string, hint: string): PigError =>
    new PigError('bad-format', `cannot use the format '${format}': ${reason}`, { hint });
  const pieces: Piece[] = [];
  let done = 0;
  let next = 0;
  let previous = -1;
  for (const match of format.matchAll(SPECIFIER)) {
    const [whole, position, flags, width = '0', precision, written = '?'] = match;
    const specifier: Specifier = {
      flags: flags.replace('<', ''),
      width: Number(width),
      precision: precision === undefined ? undefined : Number(precision),
      conversion: written[0].toLowerCase(),
    };
    if (!isValid(specifier, written)) throw fail(`'${whole}' is not a conversion`, "for a percent sign, write '%%'");
    const before = format.slice(done, match.index);
    done = match.index + whole.length;
    if (written === '%' || written === 'n') {
      pieces.push(() => before + (written === 'n' ? '\n' : '%'));
      continue;
    }
    const index = flags.includes('<') ? previous : Number(position) > 0 ? Number(position) - 1 : next++;
    previous = index;
    const isUpper = written[0] !== specifier.conversion;
    const isLeft = flags.includes('-');
    pieces.push((args) => {
      const value = args[index];
      if (value === undefined) throw fail(`there is no value for '${whole}'`, 'give one value for each conversion');
      const text = convert(value, specifier, written);
      if (text === undefined) {
        const given = `the ${typeOfDynamic(value).kind} ${javaText(value)}`;
        throw fail(`'${whole}' cannot show ${given}`, "cast the value, or use '%s'");
      }
      const cased = isUpper ? text.toUpperCase() : text;
      return before + (isLeft ? cased.padEnd(specifier.width) : cased.padStart(specifier.width));
    });
  }
  const rest = format.slice(done);
  return (args) => pieces.reduce((text, piece) => text + piece(args), '') + rest;
}
