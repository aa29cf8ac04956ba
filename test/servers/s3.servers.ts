import { after } from 'node:test';
import { closeHosts } from '../../src/hosts/pool.ts';
import { testHost } from './s3-host.ts';
import { testScripts } from './s3-scripts.ts';
import { startS3 } from './s3-server.ts';

const s3 = await startS3();
after(() => {
  closeHosts();
  return s3.stop();
});

await testScripts(s3);
testHost(s3);
