import { createHash } from 'node:crypto';
import { IncomingMessage } from 'node:http';
import { S3 } from '@aws-sdk/client-s3';
import { type Fault, httpStatusOf } from './failures.ts';
import type { Settings } from './settings.ts';

/** It tells where any other bucket is. */
const FIRST_REGION = 'us-east-1';

/** The SDK's timeout can end with a reply's headers, and a body that stalls would then be awaited for ever. */
function watchBodies({ middlewareStack }: S3, timeout: number): void {
  middlewareStack.add(
    (next) => async (args) => {
      const result = await next(args);
      const { body } = result.response as { body: unknown };
      if (body instanceof IncomingMessage && !body.complete) {
        body.setTimeout(timeout, () => body.destroy(Object.assign(new Error('timed out'), { name: 'TimeoutError' })));
      }
      return result;
    },
    { step: 'deserialize', priority: 'low' },
  );
}

/** A batch of deletes needs a checksum. The SDK sends CRC32, and MD5 is the one that every server takes. */
function checkDeletesByMd5({ middlewareStack }: S3): void {
  middlewareStack.add(
    (next, { commandName }) =>
      (args) => {
        if (commandName !== 'DeleteObjectsCommand') return next(args);
        const { headers, body } = args.request as { headers: Record<string, string>; body: string };
        for (const name of Object.keys(headers)) if (/^x-amz-(sdk-)?checksum-/i.test(name)) delete headers[name];
        headers['content-md5'] = createHash('md5').update(body).digest('base64');
        return next(args);
      },
    { step: 'build', priority: 'low' },
  );
}

/** The connection to one bucket, in whichever region it turns out to be. */
export class Bucket {
  readonly name: string;
  readonly settings: Settings;
  private client: Promise<S3>;

  constructor(name: string, settings: Settings) {
    this.name = name;
    this.settings = settings;
    const region = new S3(settings.client).config.region();
    this.client = region.catch(() => FIRST_REGION).then((found) => this.connect(found));
  }

  /** The SDK can follow a redirect itself, but forgets it after each request. */
  async call<Reply>(request: (client: S3, bucket: { Bucket: string }) => Promise<Reply>): Promise<Reply> {
    const client = await this.client;
    try {
      return await request(client, { Bucket: this.name });
    } catch (error) {
      const region = (error as Fault).$response?.headers?.['x-amz-bucket-region'];
      const isRedirect = [301, 307, 400].includes(httpStatusOf(error) ?? 0);
      if (!isRedirect || !region || region === (await client.config.region())) throw error;
      this.client = Promise.resolve(this.connect(region));
      return request(await this.client, { Bucket: this.name });
    }
  }

  private connect(region: string): S3 {
    const client = new S3({ ...this.settings.client, region });
    watchBodies(client, this.settings.timeout);
    checkDeletesByMd5(client);
    return client;
  }
}
