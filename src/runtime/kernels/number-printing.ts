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

export function putDouble(target: usize, value: f64): usize {
  const size = abs(value);
  const scaled = nearest(size * 1e8);
  // In this range Java uses no exponent, and at most 15 digits that give the value back are its shortest form.
  if (!(size < 1e7 && (size >= 1e-3 || size === 0) && scaled / 1e8 === size)) return 0;
  store<u8>(target, 45);
  const whole = i64(size);
  const point = inline.always(putShort(target + usize(reinterpret<u64>(value) >> 63), whole));
  const fraction = inline.always(digitsOf(i64(scaled) - whole * EIGHT_DIGITS));
  store<u8>(point, 46);
  store<u64>(point, fraction | ZEROS, 1);
  return point + 9 - usize(clz(fraction | 1) >> 3);
}
