import { load } from '../../built.ts';

const LOCAL_HEADER = 0x04034b50;
const CENTRAL_HEADER = 0x02014b50;
const END = 0x06054b50;
const UTF8_NAMES = 0x800;
const FIRST_DAY = 0x21;
const DEFLATED = 8;
const GZIP_HEADER = 10;
const GZIP_TRAILER = 8;

function littleEndian(...fields: readonly (readonly [bytes: number, value: number])[]): Buffer {
  const out = Buffer.alloc(fields.reduce((total, [bytes]) => total + bytes, 0));
  fields.reduce((at, [bytes, value]) => out.writeUIntLE(value, at, bytes), 0);
  return out;
}

/** A jar of a few small files, by name. A JRE has no `jar` command. */
export function jarOf(files: ReadonlyMap<string, Uint8Array>): Buffer {
  const { gzipSync } = load<typeof import('node:zlib')>('node:zlib');
  const entries: Buffer[] = [];
  const directory: Buffer[] = [];
  let offset = 0;
  for (const [path, content] of files) {
    const name = Buffer.from(path);
    // A gzip member holds both things that an entry needs: the deflated bytes, and their CRC.
    const member = gzipSync(content);
    const data = member.subarray(GZIP_HEADER, -GZIP_TRAILER);
    const crc = member.readUInt32LE(member.length - GZIP_TRAILER);
    const format = littleEndian([2, 20], [2, UTF8_NAMES], [2, DEFLATED], [2, 0], [2, FIRST_DAY]);
    const sizes = littleEndian([4, crc], [4, data.length], [4, content.length], [2, name.length], [2, 0]);
    const entry = Buffer.concat([littleEndian([4, LOCAL_HEADER]), format, sizes, name, data]);
    const place = littleEndian([6, 0], [4, 0], [4, offset]);
    directory.push(littleEndian([4, CENTRAL_HEADER], [2, 20]), format, sizes, place, name);
    entries.push(entry);
    offset += entry.length;
  }
  const listing = Buffer.concat(directory);
  const end = littleEndian(
    [4, END],
    [4, 0],
    [2, files.size],
    [2, files.size],
    [4, listing.length],
    [4, offset],
    [2, 0],
  );
  return Buffer.concat([...entries, listing, end]);
}
