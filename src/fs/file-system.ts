export interface InputFile {
  /** Absolute, or a URL. */
  readonly path: string;
  readonly size: number;
  /** Set by a loader that lists its own input, and read only by it. It is plain data, and `path` is then just a name. */
  readonly piece?: unknown;
}

/** The part of Node's `Stats` that remote files have too. */
export interface FileStatus {
  isFile(): boolean;
  isDirectory(): boolean;
  readonly size: number;
  readonly mtimeMs: number;
  readonly mode: number;
  readonly uid: number | string;
  readonly gid: number | string;
  readonly ino?: number;
  readonly dev?: number;
  readonly replication?: number;
}

export interface FileReader {
  /** Fills the range as far as the file goes, and returns the count. */
  read(into: Uint8Array, offset: number, length: number, position: number): number;
  close(): void;
}

export interface FileWriter {
  /** Writes the whole range. */
  write(from: Uint8Array, offset: number, length: number): void;
  close(): void;
}

/** Calls block, because tasks are plain loops. Failures are `PigError`s that name the path. */
export interface FileSystem {
  open(path: string): FileReader;
  /** Makes missing parent folders. */
  create(path: string, mode: 'replace' | 'append'): FileWriter;
}

export function readWhole(files: FileSystem, { path, size }: InputFile): Uint8Array {
  const bytes = new Uint8Array(size);
  const file = files.open(path);
  file.read(bytes, 0, size, 0);
  file.close();
  return bytes;
}
