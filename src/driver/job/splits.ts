import type { InputFile } from '../../fs/file-system.ts';
import type { Split } from '../../runtime/split.ts';

/** Opening a file takes about as long as reading this many bytes. */
const FILE_COST = 8192;
const SAMPLE_PIECES = 128;
const SAMPLE_BYTES = 16 * 1024;

export const sizeOfFiles = (files: readonly InputFile[]): number => files.reduce((sum, file) => sum + file.size, 0);

/** Cuts the files, in order, into at most `count` lists that are about as much work as each other. */
export function splitFiles(files: readonly InputFile[], count: number, splits: (path: string) => boolean): Split[][] {
  const overhead = Math.min(FILE_COST, sizeOfFiles(files) / files.length) * Math.sign(files.length - 1);
  const share = Math.max(1, Math.ceil((sizeOfFiles(files) + overhead * files.length) / count));
  const tasks: Split[][] = [];
  let done = 0;
  for (const { path, size, piece } of files) {
    for (let start = 0; start < size; ) {
      const index = Math.floor(done / share);
      const end = splits(path) ? Math.min(size, start + Math.ceil((index + 1) * share - done)) : size;
      tasks[index] ??= [];
      tasks[index].push(piece === undefined ? { path, start, end, size } : { path, start, end, size, piece });
      done += end - start;
      start = end;
    }
    done += overhead;
  }
  return tasks.length === 0 ? [[]] : tasks.filter((task) => task !== undefined);
}

/** Small pieces from all over the files. */
export function sampleSplits(files: readonly InputFile[], splits: (path: string) => boolean): Split[] {
  return splitFiles(files, SAMPLE_PIECES, splits)
    .flatMap((task) => task.slice(0, 1))
    .map((split) => ({ ...split, end: Math.min(split.end, split.start + SAMPLE_BYTES) }));
}
