import { resolve } from 'node:path';
import { PigError } from '../../diagnostics/diagnostic.ts';
import { readText } from '../../fs/operations.ts';
import type { JdbcUrl } from './jdbc-url.ts';

type Mode = 'off' | 'prefer' | 'require' | 'verify-ca' | 'verify-full';

/** The values of `sslmode`, in the words of all three JDBC drivers. */
const MODES: ReadonlyMap<string, Mode> = new Map([
  ['disable', 'off'],
  ['disabled', 'off'],
  ['allow', 'prefer'],
  ['prefer', 'prefer'],
  ['preferred', 'prefer'],
  ['require', 'require'],
  ['required', 'require'],
  ['trust', 'require'],
  ['verify-ca', 'verify-ca'],
  ['verify-identity', 'verify-full'],
  ['verify-full', 'verify-full'],
]);

export interface Tls {
  readonly rejectUnauthorized: boolean;
  readonly verifyIdentity: boolean;
  readonly ca?: string;
}

function modeOf({ settings }: JdbcUrl): Mode {
  const setting = (name: string): string | undefined => settings.get(name)?.toLowerCase();
  const named = setting('sslmode')?.replace('_', '-');
  if (named !== undefined) {
    const mode = MODES.get(named);
    if (mode !== undefined) return mode;
    throw new PigError('bad-argument', "the JDBC URL's sslmode is unknown", {
      hint: 'use disable, prefer, require, verify-ca or verify-full',
    });
  }
  if (setting('ssl') === 'true' || setting('ssl') === '') return 'verify-full';
  if (setting('usessl') === 'false') return 'off';
  if (setting('verifyservercertificate') === 'true') return 'verify-ca';
  return setting('usessl') === 'true' || setting('requiressl') === 'true' ? 'require' : 'prefer';
}

/** Connects as the URL asks. Plain text follows a refusal of TLS only where TLS was merely preferred. */
export async function connectWithTls(url: JdbcUrl, base: string, connect: (tls?: Tls) => Promise<void>): Promise<void> {
  const mode = modeOf(url);
  if (mode === 'off') return connect();
  const authority = url.settings.get('sslrootcert') ?? url.settings.get('serversslcert');
  const ca = authority === undefined ? undefined : readText(resolve(base, authority));
  try {
    await connect({ rejectUnauthorized: mode.startsWith('verify'), verifyIdentity: mode === 'verify-full', ca });
  } catch (error) {
    if (mode !== 'prefer' || !/does not support (SSL|secure)/.test(String(error))) throw error;
    await connect();
  }
}
