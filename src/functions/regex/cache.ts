/** Enough for the patterns of one script. Patterns that come from rows must not fill the memory. */
const CAPACITY = 256;

/** Remembers what was made for recent patterns. */
export function cached<Made>(make: (pattern: string) => Made): (pattern: string) => Made {
  const made = new Map<string, Made>();
  return (pattern) => {
    let found = made.get(pattern);
    if (found === undefined) {
      found = make(pattern);
      if (made.size >= CAPACITY) made.clear();
      made.set(pattern, found);
    }
    return found;
  };
}
