import type { FileSystem } from '../../fs/file-system.ts';

/** Tells of every read, so that a stage's progress can be shown. */
export function metered(files: FileSystem, onRead: (bytes: number) => void): FileSystem {
  return {
    ...files,
    open(path) {
      const file = files.open(path);
      return {
        read(into, offset, length, position) {
          const count = file.read(into, offset, length, position);
          onRead(count);
          return count;
        },
        close: () => file.close(),
      };
    },
  };
}
