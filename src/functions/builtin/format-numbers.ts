import { Decimal } from '../../values/decimal.ts';
import { doubleText } from '../../values/float-text.ts';

/** The parts of one `%` in a format. */
export interface Specifier {
  readonly flags: string;
  readonly width: number;
  readonly precision: number | undefined;
  /** In lower case. */
  readonly conversion: string;
}

const DEFAULT_PRECISION = 6;

function grouped(digits: string): string {
  const [whole, fraction] = digits.split('.');
  const head = whole.length % 3 || 3;
  return (
    whole.slice(0, head) + whole.slice(head).replace(/.../g, ',$&') + (fraction === undefined ? '' : `.${fraction}`)
  );
}

/** Adds the sign, and the zeros that the flags ask for. */
function signed(isNegative: boolean, digits: string, { flags, width }: Specifier, prefix = ''): string {
  const plus = flags.includes('+') ? '+' : flags.includes(' ') ? ' ' : '';
  const [before, after] = isNegative ? (flags.includes('(') ? '()' : ['-', '']) : [plus, ''];
  const room = flags.includes('0') ? width - before.length - prefix.length - after.length : 0;
  return before + prefix + digits.padStart(room, '0') + after;
}

/** `bits` is the size of a type whose negative values show in two's complement. */
export function formatWhole(value: bigint, bits: number | undefined, specifier: Specifier): string {
  const { conversion, flags } = specifier;
  const shown = conversion !== 'd' && bits !== undefined ? BigInt.asUintN(bits, value) : value;
  const digits = (shown < 0n ? -shown : shown).toString(conversion === 'd' ? 10 : conversion === 'o' ? 8 : 16);
  const prefix = flags.includes('#') ? (conversion === 'o' ? '0' : '0x') : '';
  return signed(shown < 0n, flags.includes(',') ? grouped(digits) : digits, specifier, prefix);
}

function significant(size: Decimal, count: number): { digits: string; exponent: number } {
  if (size.unscaled === 0n) return { digits: '0'.repeat(count), exponent: 0 };
  const rounded = size.setScale(size.scale - size.precision() + count);
  return { digits: String(rounded.unscaled).slice(0, count), exponent: rounded.precision() - rounded.scale - 1 };
}

function digitsOf(size: Decimal, { conversion, flags, precision = DEFAULT_PRECISION }: Specifier): string {
  const point = flags.includes('#') ? '.' : '';
  const plain = (places: number): string => {
    const text = size.setScale(places).toPlainString();
    return (flags.includes(',') ? grouped(text) : text) + (places === 0 ? point : '');
  };
  if (conversion === 'f') return plain(precision);
  const count = conversion === 'e' ? precision + 1 : Math.max(precision, 1);
  const { digits, exponent } = significant(size, count);
  if (conversion === 'g' && exponent >= -4 && exponent < count) return plain(count - exponent - 1);
  const power = (exponent < 0 ? '-' : '+') + String(Math.abs(exponent)).padStart(2, '0');
  return `${digits[0]}${count > 1 ? '.' : point}${digits.slice(1)}e${power}`;
}

function hexDigits(size: number, precision: number | undefined): string {
  if (size === 0) return `0.${'0'.repeat(precision || 1)}p0`;
  let exponent = Math.max(-1022, Math.floor(Math.log2(size)));
  if (exponent > -1022 && size < 2 ** exponent) exponent--;
  let mantissa = size / 2 ** exponent;
  if (precision !== undefined && precision < 13) {
    const places = 4 * (precision || 1);
    mantissa = Number(Decimal.exactly(mantissa * 2 ** places).setScale(0, 'HALF_EVEN').unscaled) / 2 ** places;
  }
  if (mantissa === 2) return hexDigits(2 ** (exponent + 1), precision);
  const [whole, fraction = ''] = mantissa.toString(16).split('.');
  return `${whole}.${fraction.padEnd(precision || 1, '0')}p${exponent}`;
}

/** As in Java, a double is rounded half up from the digits that it prints with. */
export function formatFraction(value: number | Decimal, specifier: Specifier): string {
  if (value instanceof Decimal) {
    const isNegative = value.unscaled < 0n;
    return signed(isNegative, digitsOf(isNegative ? value.negate() : value, specifier), specifier);
  }
  if (Number.isNaN(value)) return 'NaN';
  const isNegative = value < 0 || Object.is(value, -0);
  const size = Decimal.parse(doubleText(Math.abs(value)));
  if (size === null) return signed(isNegative, 'Infinity', { ...specifier, width: 0 });
  if (specifier.conversion === 'a')
    return signed(isNegative, hexDigits(Math.abs(value), specifier.precision), specifier, '0x');
  return signed(isNegative, digitsOf(size, specifier), specifier);
}
