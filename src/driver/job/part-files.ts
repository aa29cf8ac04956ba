import { renameSync } from 'node:fs';
import { partName, type StoreTarget } from '../../compile/stage.ts';
import { CODECS } from '../../formats/compression/index.ts';
import { encodedFile } from '../../formats/output-file.ts';
import { attempt } from '../../fs/errors.ts';
import { fileSystem } from '../../fs/files.ts';
import { chunksOf, exists, remove } from '../../fs/operations.ts';
import { isRemote, join } from '../../fs/urls.ts';

/** Turns the files that tasks wrote into the number that PARALLEL asks for, by joining neighbours or adding empty ones. */
export function regroupParts({ folder, phase }: StoreTarget, written: number, wanted: number): void {
  // Joining remote files would read them all again.
  if (isRemote(folder) && written >= wanted) return;
  const codec = CODECS.find(({ extensions }) => exists(join(folder, partName(phase, 0) + extensions[0])));
  const pathOf = (number: number): string => join(folder, partName(phase, number) + (codec?.extensions[0] ?? ''));
  for (let number = written; number < wanted; number++) {
    encodedFile(fileSystem.create(pathOf(number), 'replace'), codec).close();
  }
  for (let number = 0; number < wanted && written > wanted; number++) {
    const [first, end] = [number, number + 1].map((part) => Math.floor((part * written) / wanted));
    attempt('write', pathOf(number), () => renameSync(pathOf(first), pathOf(number)));
    const file = fileSystem.create(pathOf(number), 'append');
    for (let later = first + 1; later < end; later++) {
      for (const chunk of chunksOf(pathOf(later))) file.write(chunk, 0, chunk.length);
      remove(pathOf(later));
    }
    file.close();
  }
}
