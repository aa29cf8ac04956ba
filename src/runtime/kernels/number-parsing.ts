// Only plain digits are read here, eight at a time. Anything else is left to the general casts.

import { powerOfTen, productError } from './exact-products';

const MINUS: u8 = 45;
const ZEROS: u64 = 0x3030303030303030;

/** One to eight characters as the values of digits, with zeros before them. */
function digitsAt(start: usize, length: usize): u64 {
  return (load<u64>(start) ^ ZEROS) << (64 - (u64(length) << 3));
}

function nonDigits(digits: u64): u64 {
  return ((digits + 0x7676767676767676) | digits) & 0x8080808080808080;
}

function numberOf(digits: u64): i64 {
  const pairs = (digits * 2561) >> 8;
  const fours = ((pairs & 0x00ff00ff00ff00ff) * 6553601) >> 16;
  return i64(((fours & 0x0000ffff0000ffff) * 42949672960001) >> 32);
}

/** Up to 16 digits, or -1. */
function scanDigits(start: usize, end: usize): i64 {
  const length = end - start;
  if (length - 1 < 8) {
    const digits = inline.always(digitsAt(start, length));
    return inline.always(nonDigits(digits)) === 0 ? inline.always(numberOf(digits)) : -1;
  }
  if (length - 1 >= 16) return -1;
  const high = inline.always(digitsAt(start, length - 8));
  const low = load<u64>(end - 8) ^ ZEROS;
  if ((inline.always(nonDigits(high)) | inline.always(nonDigits(low))) !== 0) return -1;
  return inline.always(numberOf(high)) * 100000000 + inline.always(numberOf(low));
}

export function scanInt(start: usize, end: usize): i32 {
  const negative = start < end && load<u8>(start) === MINUS;
  const value = inline.always(scanDigits(start + usize(negative), end));
  if (u64(value) > 0x7fffffff) return i32.MIN_VALUE;
  return negative ? -i32(value) : i32(value);
}

export function scanLong(start: usize, end: usize): f64 {
  const negative = start < end && load<u8>(start) === MINUS;
  const value = inline.always(scanDigits(start + usize(negative), end));
  if (u64(value) > 0x1fffffffffffff) return NaN;
  return f64(negative ? -value : value);
}

function scanLongDecimal(start: usize, end: usize): f64 {
  if (end - start - 1 >= 22) return NaN;
  let point = end;
  let value: u64 = 0;
  for (let at = start; at < end; at++) {
    const digit = u32(load<u8>(at)) - 48;
    if (digit <= 9 && value < 1000000000000000000) value = value * 10 + digit;
    else if (digit === u32(-2) && point === end && end - start > 1) point = at;
    else return NaN;
  }
  const divisor = powerOfTen(point === end ? 0 : end - point - 1);
  const rounded = f64(value);
  const quotient = rounded / divisor;
  if (value <= 0x1fffffffffffff) return quotient;
  const left = rounded - quotient * divisor - productError(quotient, divisor) + f64(i64(value - u64(rounded)));
  const correction = left / divisor;
  // Too near to halfway between two doubles, the correction is not exact enough to tell.
  const result = quotient + correction * (1 + 1e-9);
  return result === quotient + correction * (1 - 1e-9) ? result : NaN;
}

/** Both sides of the division are exact, so its result is the nearest double. */
function scanDecimal(start: usize, end: usize): f64 {
  const length = end - start;
  if (length - 1 >= 8) return scanLongDecimal(start, end);
  const digits = inline.always(digitsAt(start, length));
  const others = inline.always(nonDigits(digits));
  if (others === 0) return f64(inline.always(numberOf(digits)));
  const point = ctz(others) - 7;
  if ((others & (others - 1)) !== 0 || ((digits >> point) & 0xff) !== 0x1e || length === 1) return NaN;
  const before = (u64(1) << point) - 1;
  const joined = ((digits & before) << 8) | (digits & (~before << 8));
  return f64(inline.always(numberOf(joined))) / powerOfTen(usize(56 - point) >> 3);
}

export function scanDouble(start: usize, end: usize): f64 {
  const negative = start < end && load<u8>(start) === MINUS;
  const value = inline.always(scanDecimal(start + usize(negative), end));
  return negative ? -value : value;
}

export function scanFloat(start: usize, end: usize): f64 {
  const value = scanDouble(start, end);
  // Halfway between two floats, a second rounding could go the wrong way.
  return (reinterpret<u64>(value) & 0x1fffffff) === 0x10000000 ? NaN : f64(f32(value));
}
