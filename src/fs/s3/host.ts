import { builtFile } from '../../built.ts';
import type { Host } from '../../hosts/channel.ts';

export const S3_BUNDLE = 's3.cjs';

/** The process that speaks to S3. Properties reach it by `configure`, so that no key is on its command line. */
export function s3Host({ session, cwd, env }: Pick<Host, 'session' | 'cwd' | 'env'>): Host {
  const bundle = builtFile(S3_BUNDLE);
  return {
    name: 'the S3 client',
    missing: 'install Node 20 or later',
    words: [process.execPath, bundle],
    files: [bundle],
    session,
    cwd,
    env,
  };
}
