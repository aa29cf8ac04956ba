import { TAG } from '../../hosts/wire.ts';
import { type Encoder, WireWriter } from '../../hosts/wire-writer.ts';
import { LARGE_BAG } from '../../runtime/large-bags.ts';
import { SharedSpillFile } from '../../runtime/spill-file.ts';
import type { Bag } from '../../values/value.ts';

const FRAME_BYTES = 1 << 16;
const HEADER = 4;

/** Sends each large bag as a file, which a function can read as often as it likes without holding it. */
export class BagFiles {
  private readonly files: SharedSpillFile[] = [];
  private readonly out: WireWriter;

  constructor(out: WireWriter) {
    this.out = out;
    out.divert = (bag, putTuple) => bag.size > LARGE_BAG && this.write(bag, putTuple);
  }

  clear(): void {
    for (const file of this.files.splice(0)) file.close();
  }

  private write(bag: Bag, putTuple: Encoder): true {
    const file = new SharedSpillFile();
    this.files.push(file);
    const frame = new WireWriter();
    const flush = (): void => {
      frame.bytes.writeInt32BE(frame.length - HEADER);
      file.write(frame.bytes);
      frame.length = HEADER;
    };
    frame.length = HEADER;
    for (const tuple of bag) {
      if (frame.length > FRAME_BYTES) flush();
      putTuple(frame, tuple);
    }
    flush();
    this.out.long(TAG.bagInFile, bag.size);
    this.out.value(file.path);
    return true;
  }
}
