const LINE_FEED: u8 = 10;
const CARRIAGE_RETURN: u8 = 13;

function matches(first: v128, second: v128, third: v128, fourth: v128, wanted: v128): u64 {
  const low = i8x16.bitmask(i8x16.eq(first, wanted)) | (i8x16.bitmask(i8x16.eq(second, wanted)) << 16);
  const high = i8x16.bitmask(i8x16.eq(third, wanted)) | (i8x16.bitmask(i8x16.eq(fourth, wanted)) << 16);
  return u64(u32(low)) | (u64(u32(high)) << 32);
}

/** Writes four at a time, whether or not there are so many, because a branch for each would be mispredicted. */
function putPositions(target: usize, base: usize, positions: u64): usize {
  const end = target + (usize(popcnt(positions)) << 2);
  let bits = positions;
  let to = target;
  do {
    store<u32>(to, base + u32(ctz(bits)));
    bits &= bits - 1;
    store<u32>(to, base + u32(ctz(bits)), 4);
    bits &= bits - 1;
    store<u32>(to, base + u32(ctz(bits)), 8);
    bits &= bits - 1;
    store<u32>(to, base + u32(ctz(bits)), 12);
    bits &= bits - 1;
    to += 16;
  } while (bits !== 0);
  return end;
}

export function indexLines(start: usize, end: usize, delimiter: i32, marks: usize, rows: usize): i32 {
  const delimiters = i8x16.splat(i8(delimiter));
  const lineFeeds = i8x16.splat(LINE_FEED);
  const returns = i8x16.splat(CARRIAGE_RETURN);
  let seen = i8x16.splat(0);
  let seenReturns = i8x16.splat(0);
  store<u32>(marks, start - 1);
  store<u32>(rows, marks >> 2);
  let mark = marks + 4;
  let row = rows + 4;
  for (let at = start; at < end; at += 64) {
    const first = v128.load(at);
    const second = v128.load(at, 16);
    const third = v128.load(at, 32);
    const fourth = v128.load(at, 48);
    seen = v128.or(seen, v128.or(v128.or(first, second), v128.or(third, fourth)));
    seenReturns = v128.or(seenReturns, v128.or(i8x16.eq(first, returns), i8x16.eq(second, returns)));
    seenReturns = v128.or(seenReturns, v128.or(i8x16.eq(third, returns), i8x16.eq(fourth, returns)));
    const inside = inline.always(within(end - at));
    let lineEnds = inline.always(matches(first, second, third, fourth, lineFeeds)) & inside;
    const fieldEnds = (inline.always(matches(first, second, third, fourth, delimiters)) & inside) | lineEnds;
    const rowsEnd = row + (usize(popcnt(lineEnds)) << 2);
    do {
      store<u32>(row, (mark >> 2) + u32(popcnt(fieldEnds & ~lineEnds & (lineEnds - 1))));
      const second = lineEnds & (lineEnds - 1);
      store<u32>(row, (mark >> 2) + u32(popcnt(fieldEnds & ~second & (second - 1))), 4);
      lineEnds = second & (second - 1);
      row += 8;
    } while (lineEnds !== 0);
    row = rowsEnd;
    mark = inline.always(putPositions(mark, at, fieldEnds));
  }
  const count = i32((row - rows) >> 2) - 1;
  return (count << 2) | (v128.any_true(seenReturns) ? 2 : 0) | (i8x16.bitmask(seen) !== 0 ? 1 : 0);
}

export function unifyLineEnds(start: usize, end: usize): usize {
  let to = start;
  let at = start;
  while (at < end) {
    const block = v128.load(at);
    const returns = i8x16.bitmask(i8x16.eq(block, i8x16.splat(CARRIAGE_RETURN)));
    const plain = min<usize>(ctz(returns | 0x10000), end - at);
    // A whole block may be stored only where it overwrites nothing that is still to be read.
    if (to + 16 <= at + plain) v128.store(to, block);
    else memory.copy(to, at, plain);
    to += plain;
    at += plain;
    if (plain === 16 || at === end) continue;
    store<u8>(to++, LINE_FEED);
    at += at + 1 < end && load<u8>(at, 1) === LINE_FEED ? 2 : 1;
  }
  return to;
}

function membersIn(block: v128, table: v128): u64 {
  const bitOfHighHalf = i8x16.swizzle(i64x2(0x8040201008040201, 0), i8x16.shr_u(block, 4));
  const highHalves = i8x16.swizzle(table, v128.and(block, i8x16.splat(15)));
  return u64(i8x16.bitmask(i8x16.ne(v128.and(bitOfHighHalf, highHalves), i8x16.splat(0))));
}

function membersAt(at: usize, table: v128): u64 {
  return (
    inline.always(membersIn(v128.load(at), table)) |
    (inline.always(membersIn(v128.load(at, 16), table)) << 16) |
    (inline.always(membersIn(v128.load(at, 32), table)) << 32) |
    (inline.always(membersIn(v128.load(at, 48), table)) << 48)
  );
}

/** A bit for each of the first 64 places that lie inside a text. */
function within(length: usize): u64 {
  return length >= 64 ? u64.MAX_VALUE : (u64(1) << u64(length)) - 1;
}

export function findAll(start: usize, end: usize, characters: usize, target: usize): usize {
  const table = v128.load(characters);
  let to = target;
  for (let at = start; at < end; at += 64) {
    to = inline.always(putPositions(to, at, inline.always(membersAt(at, table)) & inline.always(within(end - at))));
  }
  return to;
}

export function splitTokens(start: usize, end: usize, separators: usize, target: usize): usize {
  const table = v128.load(separators);
  let to = target;
  let inToken: u64 = 0;
  for (let at = start; at <= end; at += 64) {
    const gaps = inline.always(membersAt(at, table));
    const letters = ~gaps & inline.always(within(end - at));
    to = inline.always(putPositions(to, at, letters ^ ((letters << 1) | inToken)));
    inToken = letters >> 63;
  }
  return to;
}
