// Every buffer has spare bytes after it, so these loops read and write 16 bytes at a time with no tail.

export function copyBytes(target: usize, start: usize, end: usize): usize {
  const length = end - start;
  v128.store(target, v128.load(start));
  if (length > 256) memory.copy(target, start, length);
  else for (let done: usize = 16; done < length; done += 16) v128.store(target + done, v128.load(start + done));
  return target + length;
}

/** The offset of the first difference, or at least `length` if there is none. */
function mismatch(left: usize, right: usize, length: usize): usize {
  let done: usize = 0;
  do {
    const differing = i8x16.bitmask(i8x16.ne(v128.load(left + done), v128.load(right + done)));
    if (differing !== 0) return done + ctz(differing);
    done += 16;
  } while (done < length);
  return length;
}

/** No branch depends on the bytes past the end, which would be mispredicted. */
export function equalBytes(left: usize, right: usize, length: usize): bool {
  const low = i8x16.bitmask(i8x16.eq(v128.load(left), v128.load(right)));
  const high = i8x16.bitmask(i8x16.eq(v128.load(left, 16), v128.load(right, 16)));
  const same = usize(ctz(~(low | (high << 16))));
  if (length <= 32) return same >= length;
  return same === 32 && inline.always(mismatch(left + 32, right + 32, length - 32)) >= length - 32;
}

export function compareBytes(left: usize, leftEnd: usize, right: usize, rightEnd: usize): i32 {
  const shared = min(leftEnd - left, rightEnd - right);
  const at = inline.always(mismatch(left, right, shared));
  if (at >= shared) return i32(leftEnd - left) - i32(rightEnd - right);
  return i32(load<u8>(left + at)) - i32(load<u8>(right + at));
}

/** In UTF-16, the characters that UTF-8 begins with EE or EF come after those that it begins with F0 to F4. */
function utf16Rank(byte: i32): i32 {
  return (byte & 0xfe) === 0xee ? byte + 8 : byte;
}

export function compareUtf16(left: usize, leftEnd: usize, right: usize, rightEnd: usize): i32 {
  const shared = min(leftEnd - left, rightEnd - right);
  const at = inline.always(mismatch(left, right, shared));
  if (at >= shared) return i32(leftEnd - left) - i32(rightEnd - right);
  return utf16Rank(load<u8>(left + at)) - utf16Rank(load<u8>(right + at));
}

export function findByte(start: usize, end: usize, byte: i32): usize {
  const wanted = i8x16.splat(i8(byte));
  for (let at = start; at < end; at += 16) {
    const found = i8x16.bitmask(i8x16.eq(v128.load(at), wanted));
    if (found !== 0) return min(at + ctz(found), end);
  }
  return end;
}

export function isAscii(start: usize, end: usize): bool {
  let at = start;
  for (; at + 16 < end; at += 16) if (i8x16.bitmask(v128.load(at)) !== 0) return false;
  return at + ctz(i8x16.bitmask(v128.load(at))) >= end;
}

function putEscapedKeyText(target: usize, start: usize, end: usize, utf16: bool): usize {
  let to = target;
  for (let at = start; at < end; at++) {
    const byte = i32(load<u8>(at));
    if (byte < 2) store<u8>(to++, 1);
    store<u8>(to++, byte < 2 ? byte + 1 : utf16 ? utf16Rank(byte) : byte);
  }
  store<u8>(to, 0);
  return to + 1;
}

export function putKeyText(target: usize, start: usize, end: usize, utf16: bool): usize {
  const length = end - start;
  let done: usize = 0;
  do {
    const block = v128.load(start + done);
    v128.store(target + done, block);
    // Moves the bytes from EE up, and 0 and 1, to the bottom of the range, so that one comparison finds them.
    const special = i8x16.bitmask(i8x16.lt_u(i8x16.add(block, i8x16.splat(18)), i8x16.splat(20)));
    if (done + ctz(special | 0x10000) < min(length, done + 16)) return putEscapedKeyText(target, start, end, utf16);
    done += 16;
  } while (done < length);
  store<u8>(target + length, 0);
  return target + length + 1;
}

export function findText(start: usize, end: usize, text: usize, length: usize): usize {
  const first = v128.load8_splat(text);
  const last = v128.load8_splat(text + length - 1);
  for (let at = start; at + length <= end; at += 16) {
    const both = v128.and(i8x16.eq(v128.load(at), first), i8x16.eq(v128.load(at + length - 1), last));
    for (let places = i8x16.bitmask(both); places !== 0; places &= places - 1) {
      const place = at + ctz(places);
      if (place + length <= end && inline.always(mismatch(place, text, length)) >= length) return place + length;
    }
  }
  return 0;
}
