import type { FileSystem } from '../../fs/file-system.ts';
import { KB, u8 } from '../../runtime/heap.ts';
import { Region } from '../../runtime/region.ts';
import { putText } from '../../runtime/scratch.ts';
import type { Tuple } from '../../values/value.ts';
import type { Part, TupleWriter } from '../definition.ts';
import { createOutput } from '../output-file.ts';

export function appendText(region: Region, text: string): void {
  region.at = putText(region.reserve(text.length * 3), text);
}

/** As in Pig, the header goes before a part's first row, so an empty part has none. */
export function lineWriter(
  part: Part,
  files: FileSystem,
  header: string | undefined,
  print: (region: Region, tuple: Tuple) => void,
): TupleWriter {
  const output = createOutput(part, files);
  const region = Region.feeding(256 * KB, (start, end) => output.write(u8, start, end - start));
  let unwritten = header;
  return {
    write(tuple: Tuple): void {
      if (unwritten !== undefined) appendText(region, unwritten);
      unwritten = undefined;
      print(region, tuple);
    },
    close(): number {
      region.flush();
      region.free();
      output.close();
      return output.bytes;
    },
  };
}
