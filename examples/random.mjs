/** Makes the same choices on each run with one seed, so that the examples' data never changes. */
export function seeded(seed) {
  let state = seed;
  const below = (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
  return { below, pick: (choices) => choices[below(choices.length)] };
}
