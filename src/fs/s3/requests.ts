import type { WireReader } from '../../hosts/wire-reader.ts';
import { untag } from '../../values/dynamic.ts';
import { type Dynamic, Tagged, type Tuple } from '../../values/value.ts';
import { Bucket } from './bucket.ts';
import { commit, discard } from './commit.ts';
import { refusal } from './failures.ts';
import { children, find, makeFolder, type Place, remove, rename } from './folders.ts';
import { type Entry, isFile } from './objects.ts';
import { ObjectReader } from './reader.ts';
import { type Properties, settingsFor } from './settings.ts';
import { finalKeyOf } from './staging.ts';
import { ObjectWriter } from './writer.ts';

type Reply = Dynamic[] | undefined;

/** S3 has no owners or permissions of Hadoop's kind, so all is open, as Hadoop's own client shows it. */
function statusOf(entry: Entry): Tuple {
  const name = entry.key.replace(/\/$/, '').split('/').at(-1) ?? '';
  const [size, modified] = [entry.size, entry.modified].map((number) => new Tagged('long', number));
  return [name, !isFile(entry), size, modified, isFile(entry) ? 'rw-rw-rw-' : 'rwxrwxrwx', '', '', 1];
}

/** What the host remembers between requests. */
export class Requests {
  /** What the last request was for, such as `read 's3://bucket/key'`. */
  doing = 'use S3';
  private properties: Properties = new Map();
  private readonly buckets = new Map<string, Bucket>();
  private readonly files = new Map<number, { readonly doing: string; readonly file: ObjectReader | ObjectWriter }>();
  private lastHandle = 0;

  async answer(request: WireReader): Promise<Reply> {
    const name = request.value();
    const place = (verb: string): Place => this.placeOf(String(request.value()), verb);
    const number = (): number => Number(untag(request.value()));
    switch (name) {
      case 'configure':
        this.configure(request.value() as Properties);
        return [null, null];
      case 'status': {
        const found = await find(place('read'));
        return [found ? statusOf(found) : null];
      }
      case 'list':
        return (await children(place('list'))).map(statusOf);
      case 'hosts':
        return [];
      case 'open':
        return this.open(place('read'));
      case 'read':
        return [Buffer.concat(await (this.fileOf(number()) as ObjectReader).read(number(), number()))];
      case 'create':
        return this.create(place('write'), request.value() === 'append');
      case 'write':
        await (this.fileOf(number()) as ObjectWriter).write(request.bytes());
        return;
      case 'close':
      case 'abandon':
        await this.close(number(), name === 'abandon');
        return;
      case 'mkdirs':
        await makeFolder(place('create'));
        return;
      case 'remove':
        await remove(place('remove'));
        return;
      case 'rename': {
        const [from, to] = [String(request.value()), String(request.value())];
        await rename(this.placeOf(from, 'move'), this.placeOf(to, `move '${from}' to`));
        return;
      }
      case 'commit': {
        const [{ key: staging }, { bucket, key: target }] = [place('write'), place('write')];
        const [whenPresent, markSuccess] = [String(request.value()), request.value() === true];
        await commit(bucket, { staging, target, whenPresent, markSuccess });
        return;
      }
      case 'discard': {
        const { bucket, key } = place('remove');
        await discard(bucket, key);
        return;
      }
      default:
        throw new Error(`the request '${name}' is unknown`);
    }
  }

  /** Connections are kept unless something has changed. */
  private configure(all: Properties): void {
    const properties = [...all].filter(([name]) => name.startsWith('fs.s3'));
    if (JSON.stringify(properties) !== JSON.stringify([...this.properties])) this.buckets.clear();
    this.properties = new Map(properties);
  }

  private placeOf(url: string, verb: string): Place {
    const [, name = '', key = ''] = /^\w+:\/\/([^/]*)\/?(.*?)\/?$/s.exec(url) ?? [];
    if (!/^[\w.-]+$/.test(name)) {
      // It may hold keys, so it is not shown.
      this.doing = 'use an S3 location';
      throw refusal("it must start with a bucket's name alone", 'write s3://BUCKET/PATH, with no keys and no port');
    }
    this.doing = `${verb} '${finalKeyOf(url) ?? url}'`;
    const bucket = this.buckets.get(name) ?? new Bucket(name, settingsFor(name, this.properties));
    this.buckets.set(name, bucket);
    return { bucket, key };
  }

  private async open(place: Place): Promise<Reply> {
    if (finalKeyOf(place.key) !== undefined) throw refusal('it is not committed');
    const found = await find(place);
    if (found === undefined) throw refusal('there is no such file or folder');
    if (!isFile(found)) throw refusal('it is a folder');
    return this.handleFor(new ObjectReader(place.bucket, found));
  }

  private async create({ bucket, key }: Place, appends: boolean): Promise<Reply> {
    const found = finalKeyOf(key) === undefined ? await find({ bucket, key }) : undefined;
    if (found && !isFile(found)) throw refusal('it is a folder');
    const writer = new ObjectWriter(bucket, key);
    try {
      if (appends) await writer.resume();
    } catch (error) {
      await writer.abandon().catch(() => {});
      throw error;
    }
    return this.handleFor(writer);
  }

  private handleFor(file: ObjectReader | ObjectWriter): Reply {
    this.files.set(++this.lastHandle, { file, doing: this.doing });
    return [this.lastHandle];
  }

  private fileOf(handle: number): ObjectReader | ObjectWriter {
    const open = this.files.get(handle);
    if (open === undefined) throw new Error('the file is not open');
    this.doing = open.doing;
    return open.file;
  }

  private async close(handle: number, abandons: boolean): Promise<void> {
    // A close that failed has abandoned the file already.
    if (abandons && !this.files.has(handle)) return;
    const file = this.fileOf(handle);
    this.files.delete(handle);
    await (abandons && file instanceof ObjectWriter ? file.abandon() : file.close());
  }
}
