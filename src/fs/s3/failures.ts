import { PigError } from '../../diagnostics/diagnostic.ts';

/** What the SDK and Node put on their errors. */
export interface Fault extends Error {
  readonly code?: string;
  readonly $metadata?: { readonly httpStatusCode?: number };
  readonly $response?: { readonly headers?: Readonly<Record<string, string>> };
}

const KEYS_HINT = 'set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE, or use a role';
const ENDPOINT_HINT = 'check the network, and AWS_ENDPOINT_URL or fs.s3a.endpoint if one is set';
const NETWORK_CODES = /^(ECONN|ENOTFOUND|EAI_|ETIMEDOUT|EHOST|ENET|EPIPE|EPROTO|ERR_STREAM_PREMATURE)/;

// Servers' own words about credentials may quote them.
const KNOWN: Readonly<Record<string, readonly [reason: string, hint?: string]>> = {
  CredentialsProviderError: ['no AWS credentials were found', KEYS_HINT],
  InvalidAccessKeyId: ['the server does not know the access key', KEYS_HINT],
  SignatureDoesNotMatch: ['the secret key is wrong', KEYS_HINT],
  AuthorizationHeaderMalformed: ['the access key or the region is wrong', 'check them, and set AWS_REGION'],
  ExpiredToken: ['the session token has expired'],
  InvalidToken: ['the session token is not valid'],
  RequestTimeTooSkewed: ["this machine's clock is too far from the server's"],
  NoSuchBucket: ['there is no such bucket'],
  NoSuchKey: ['there is no such file or folder'],
  NoSuchUpload: ['something else has aborted the upload'],
  PreconditionFailed: ['the file changed while it was being read'],
};

export const httpStatusOf = (error: unknown): number | undefined => (error as Fault).$metadata?.httpStatusCode;

export function refusal(reason: string, hint?: string): PigError {
  return new PigError('file-error', reason, { hint });
}

export function isNetworkFault(error: unknown): boolean {
  const { name, code = '' } = error as Fault;
  return name === 'TimeoutError' || NETWORK_CODES.test(code);
}

/** For `catch`, where it is no failure that a key or an upload is absent. */
export function unlessAbsent(error: unknown): undefined {
  if (httpStatusOf(error) !== 404 || (error as Fault).name === 'NoSuchBucket') throw error;
}

/** The reason for any failure, in one line. */
export function explain(error: unknown): PigError {
  if (error instanceof PigError) return error;
  const { name, message, code } = error as Fault;
  const status = httpStatusOf(error) ?? 0;
  if (Object.hasOwn(KNOWN, name)) return refusal(...KNOWN[name]);
  if (isNetworkFault(error) || status >= 500) {
    const detail = status >= 500 ? `HTTP ${status}` : (code ?? 'timed out');
    return new PigError('file-server', `the S3 server does not answer (${detail})`, { hint: ENDPOINT_HINT });
  }
  if (status === 401 || status === 403) {
    return refusal('permission denied', "check the credentials and the bucket's policy");
  }
  const [line] = String(message).split('\n');
  return refusal(status === 0 ? line : `the server answered HTTP ${status} (${name}: ${line})`);
}
