// Built as dist/s3.cjs, the host that speaks to S3.
import { serve } from './fs/s3/serve.ts';

// The SDK's notices about future versions of Node would be shown after every job.
process.removeAllListeners('warning');
void serve().then(() => process.exit());
