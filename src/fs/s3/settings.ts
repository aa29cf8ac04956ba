import type { PutObjectRequest, S3ClientConfig } from '@aws-sdk/client-s3';
import { refusal } from './failures.ts';

const ATTEMPTS = 5;
const CONNECT_MILLIS = 5000;
const SILENCE_MILLIS = 30_000;
const MILLIS_IN: Readonly<Record<string, number>> = { '': 1, ms: 1, s: 1000, m: 60_000, h: 3_600_000 };
const ENCRYPTIONS = new Map<string, Encryption['ServerSideEncryption']>([
  ['AES256', 'AES256'],
  ['SSE-KMS', 'aws:kms'],
  ['DSSE-KMS', 'aws:kms:dsse'],
]);

export type Properties = ReadonlyMap<string, string>;
type Encryption = Pick<PutObjectRequest, 'ServerSideEncryption' | 'SSEKMSKeyId'>;
type Lookup = (name: string) => string | undefined;

export interface Settings {
  readonly client: S3ClientConfig;
  readonly encryption: Encryption;
  /** The endpoint is not Amazon's. */
  readonly isOtherServer: boolean;
  /** How long the server may be silent. */
  readonly timeout: number;
}

function amount(setting: Lookup, name: string, units: Readonly<Record<string, number>>): number | undefined {
  const text = setting(name);
  if (text === undefined) return undefined;
  const [, digits, unit] = /^(\d{1,9})\s*([a-z]{0,2})$/.exec(text) ?? [];
  if (units[unit] === undefined) throw refusal(`fs.s3a.${name} must be a whole number, not '${text}'`);
  return Number(digits) * units[unit];
}

function endpointOf(setting: Lookup): { endpoint?: string; isOtherServer: boolean } {
  const own = setting('endpoint')?.replace(/^(https:\/\/)?s3\.amazonaws\.com\/?$/, '') || undefined;
  const scheme = setting('connection.ssl.enabled') === 'false' ? 'http' : 'https';
  const endpoint = own === undefined || own.includes('://') ? own : `${scheme}://${own}`;
  const used = endpoint ?? (process.env.AWS_ENDPOINT_URL_S3 || process.env.AWS_ENDPOINT_URL || undefined);
  if (used !== undefined && !(/^https?:\/\//i.test(used) && URL.canParse(used))) {
    throw refusal('the S3 endpoint is not a URL', 'write it like https://storage.example.com:9000');
  }
  return { endpoint, isOtherServer: used !== undefined && !/\.amazonaws\.com(\.cn)?$/.test(new URL(used).hostname) };
}

function credentialsOf(setting: Lookup, properties: Properties): S3ClientConfig {
  if (/^[\w.]*\.AnonymousAWSCredentialsProvider$/.test(setting('aws.credentials.provider') ?? '')) {
    return { credentials: { accessKeyId: '', secretAccessKey: '' }, signer: { sign: async (request) => request } };
  }
  const older: Lookup = (name) => properties.get(`fs.s3n.${name}`) || properties.get(`fs.s3.${name}`) || undefined;
  const accessKeyId = setting('access.key') ?? older('awsAccessKeyId');
  const secretAccessKey = setting('secret.key') ?? older('awsSecretAccessKey');
  if (accessKeyId === undefined && secretAccessKey === undefined) return {};
  if (accessKeyId === undefined || secretAccessKey === undefined) {
    throw refusal('only one of fs.s3a.access.key and fs.s3a.secret.key is set', 'set both, or neither');
  }
  return { credentials: { accessKeyId, secretAccessKey, sessionToken: setting('session.token') } };
}

function encryptionOf(setting: Lookup): Encryption {
  const name = setting('encryption.algorithm') ?? setting('server-side-encryption-algorithm');
  if (name === undefined) return {};
  const method = ENCRYPTIONS.get(name);
  if (method === undefined) {
    throw refusal('that kind of S3 encryption is not supported', `use one of ${[...ENCRYPTIONS.keys()].join(', ')}`);
  }
  const key = setting('encryption.key') ?? setting('server-side-encryption.key');
  return { ServerSideEncryption: method, SSEKMSKeyId: method === 'AES256' ? undefined : key };
}

/** Hadoop's properties for a bucket. The SDK finds what they leave open in its usual places. */
export function settingsFor(bucket: string, properties: Properties): Settings {
  const setting: Lookup = (name) =>
    (properties.get(`fs.s3a.bucket.${bucket}.${name}`) ?? properties.get(`fs.s3a.${name}`))?.trim() || undefined;
  const timeout = amount(setting, 'connection.timeout', MILLIS_IN) ?? SILENCE_MILLIS;
  const attempts = amount(setting, 'attempts.maximum', { '': 1 }) ?? (Number(process.env.AWS_MAX_ATTEMPTS) || ATTEMPTS);
  const { endpoint, isOtherServer } = endpointOf(setting);
  const style = setting('path.style.access')?.toLowerCase();
  const client: S3ClientConfig = {
    endpoint,
    // Few other servers have a host name for each bucket.
    forcePathStyle: style === undefined ? isOtherServer : style === 'true',
    ...credentialsOf(setting, properties),
    region: setting('endpoint.region'),
    maxAttempts: Math.max(attempts, 1),
    // Many other servers refuse the newer checksums. The signature covers each body's SHA-256 anyway.
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
    // It would cost each part a new connection.
    expectContinueHeader: false,
    requestHandler: {
      connectionTimeout: amount(setting, 'connection.establish.timeout', MILLIS_IN) ?? CONNECT_MILLIS,
      socketTimeout: timeout,
    },
  };
  return { client, encryption: encryptionOf(setting), isOtherServer, timeout };
}
