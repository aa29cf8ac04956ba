import { powerOfTen, productError } from './exact-products';

const ZEROS: u64 = 0x3030303030303030;
const EIGHT_DIGITS: u64 = 100000000;

/** The eight digits of a number, the first in the lowest byte. */
function digitsOf(value: u64): u64 {
  const high = (value * 109951163) >> 40;
  const fours = high | ((value - high * 10000) << 32);
  const hundreds = ((fours * 10486) >> 20) & 0x0000007f0000007f;
  const pairs = hundreds | ((fours - hundreds * 100) << 16);
  const tens = ((pairs * 103) >> 10) & 0x000f000f000f000f;
  return tens | ((pairs - tens * 10) << 8);
}

function putShort(target: usize, value: u64): usize {
  const digits = inline.always(digitsOf(value));
  const leadingZeros = ctz(digits | (u64(1) << 56)) & 56;
  store<u64>(target, (digits | ZEROS) >> leadingZeros);
  return target + 8 - usize(leadingZeros >> 3);
}

export function putWhole(target: usize, value: f64): usize {
  store<u8>(target, 45);
  const to = target + usize(value < 0);
  const size = u64(i64(abs(value)));
  if (size < EIGHT_DIGITS) return inline.always(putShort(to, size));
  const high = size / EIGHT_DIGITS;
  const low = putShort(to, high);
  store<u64>(low, digitsOf(size - high * EIGHT_DIGITS) | ZEROS);
  return low + 8;
}

/** The fewest digits that give a double back, as a multiple of `1 / scale` with 17 digits; or -1 if it is a near thing. */
function shortestDigits(size: f64, scale: f64): i64 {
  const error = productError(size, scale);
  const digits = i64(size * scale) + i64(floor(error));
  const halfGap = reinterpret<f64>((reinterpret<u64>(size) & 0x7ff0000000000000) - (u64(53) << 52)) * scale;
  for (let step: i64 = 100; step > 0; step = step === 100 ? 10 : step === 10 ? 1 : 0) {
    const rest = step === 100 ? digits % 100 : step === 10 ? digits % 10 : 0;
    const below = f64(rest) + (error - floor(error));
    const above = f64(step) - below;
    const distance = min(below, above);
    if (distance > halfGap + 1e-6) continue;
    if (distance > halfGap - 1e-6 || abs(above - below) < 1e-6) break;
    return digits - rest + (above < below ? step : 0);
  }
  return -1;
}

function putLongFraction(target: usize, size: f64): usize {
  let places: usize = 19;
  while (size * powerOfTen(places) >= 1e17) places--;
  const scale = powerOfTen(places);
  const digits = size * scale < 1e16 + 4 ? -1 : shortestDigits(size, scale);
  if (digits < 0 || reinterpret<u64>(size) << 12 === 0) return 0;
  const fraction = u64(digits) - u64(size) * u64(scale);
  const high = fraction / EIGHT_DIGITS;
  const end = target + places;
  const leading = places > 16 ? places - 16 : places - 8;
  store<u64>(target, (digitsOf(places > 16 ? high / EIGHT_DIGITS : high) | ZEROS) >> (u64(8 - leading) << 3));
  if (places > 16) store<u64>(end - 16, digitsOf(high % EIGHT_DIGITS) | ZEROS);
  store<u64>(end - 8, digitsOf(fraction % EIGHT_DIGITS) | ZEROS);
  let stop = end;
  while (load<u8>(stop - 1) === 48) stop--;
  return stop;
}

export function putDouble(target: usize, value: f64): usize {
  const size = abs(value);
  // In this range Java uses no exponent, and the fewest digits that give the value back.
  if (!(size < 1e7 && (size >= 1e-3 || size === 0))) return 0;
  store<u8>(target, 45);
  const whole = i64(size);
  const point = inline.always(putShort(target + usize(reinterpret<u64>(value) >> 63), whole));
  store<u8>(point, 46);
  const scaled = nearest(size * 1e8);
  if (scaled / 1e8 !== size) return putLongFraction(point + 1, size);
  const fraction = inline.always(digitsOf(i64(scaled) - whole * EIGHT_DIGITS));
  store<u64>(point, fraction | ZEROS, 1);
  return point + 9 - usize(clz(fraction | 1) >> 3);
}
