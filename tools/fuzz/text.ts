/** Generated text, as a tree that remembers what each part may be shrunk to. */
export type Text = string | Branch;

interface Branch {
  readonly parts: readonly Text[];
  readonly separator: string;
  /** Any one part may be left out, as long as this many remain. */
  readonly fewest: number;
  readonly simpler: readonly Text[];
}

export function list(parts: readonly Text[], separator = ', ', fewest = 1): Text {
  return { parts, separator, fewest, simpler: [] };
}

/** A list that needs all of its parts. */
export function all(parts: readonly Text[], separator = ', '): Text {
  return list(parts, separator, parts.length);
}

/** A template tag. */
export function text(strings: TemplateStringsArray, ...parts: readonly Text[]): Text {
  return all(
    strings.flatMap((piece, index) => [piece, parts[index] ?? '']),
    '',
  );
}

export function orSimply(whole: Text, ...simpler: readonly Text[]): Text {
  return { parts: [whole], separator: '', fewest: 1, simpler };
}

export function print(node: Text): string {
  return typeof node === 'string' ? node : node.parts.map(print).join(node.separator);
}

/** Each text that is one step simpler, the largest steps first. */
export function* simplifications(node: Text): Generator<Text> {
  if (typeof node === 'string') return;
  yield* node.simpler;
  const { parts, fewest } = node;
  const half = parts.length >> 1;
  if (half > 1 && half >= fewest) {
    yield { ...node, parts: parts.slice(0, half) };
    yield { ...node, parts: parts.slice(half) };
  }
  const lastFirst = [...parts.keys()].reverse();
  if (parts.length > fewest) for (const index of lastFirst) yield { ...node, parts: parts.toSpliced(index, 1) };
  for (const index of lastFirst) {
    for (const part of simplifications(parts[index])) yield { ...node, parts: parts.with(index, part) };
  }
}
