/** Small Fast Counter, a generator with 128 bits of state. Equal seeds give equal numbers, from 0 up to 1. */
export function seededRandom(first: number, second: number, third: number): () => number {
  const state = Int32Array.of(first, second, third, 1);
  const next = (): number => {
    const sum = (state[0] + state[1] + state[3]++) | 0;
    state[0] = state[1] ^ (state[1] >>> 9);
    state[1] = state[2] + (state[2] << 3);
    state[2] = ((state[2] << 21) | (state[2] >>> 11)) + sum;
    return sum;
  };
  // Seeds that differ in one bit take a few rounds to part.
  for (let round = 0; round < 16; round++) next();
  return () => ((next() >>> 5) * 2 ** 26 + (next() >>> 6)) / 2 ** 53;
}
