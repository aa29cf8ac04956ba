export type Emit = (bytes: Uint8Array) => void;

export interface Encoder {
  write(bytes: Uint8Array): void;
  finish(): void;
}

/** One kind of compression. Its files may be joined end to end, and then read as one. */
export interface Codec {
  readonly name: string;
  /** The first is the one that is written. */
  readonly extensions: readonly string[];
  /** The short names of Hadoop's classes for it. */
  readonly classes: readonly string[];
  /** Each chunk, in or out, is good until the next is asked for. Throws `DamagedData`. */
  decode(chunks: Iterable<Uint8Array>): Iterable<Uint8Array>;
  /** What it emits is good only during the call. */
  encoder(emit: Emit): Encoder;
}

/** Says what is wrong with compressed bytes. Whoever knows their file names it. */
export class DamagedData extends Error {}

export const cutShort = (): DamagedData => new DamagedData('it is cut short');
