import { PigError } from '../diagnostics/diagnostic.ts';
import type { InputFile } from '../fs/file-system.ts';
import { codecOfName } from './compression/index.ts';
import type { Loader } from './definition.ts';

/** No task reads a file of no bytes, so one that was cut down to nothing is caught here. */
export function checkEmptyFiles(loader: Loader, files: readonly InputFile[]): void {
  const cut = files.find(({ path, size }) => {
    const codec = size === 0 ? codecOfName(path) : undefined;
    // Hadoop's Snappy framing has no header.
    return size === 0 && (loader.hasHeader === true || (codec !== undefined && !codec.extensions.includes('.snappy')));
  });
  if (cut === undefined) return;
  throw new PigError('corrupt-file', `cannot read '${cut.path}': it has no bytes, not even its format's header`, {
    hint: 'copy or make the file again, or remove it',
  });
}
