import type * as Sdk from '@aws-sdk/client-s3';
import { ApiError } from '@/lib/contracts/api-error';
import type { S3Config } from './s3-config';

const RETRY_SECONDS = 5;
const clients = new Map<string, Promise<Sdk.S3>>();

async function connect({ endpoint, region, credentials }: S3Config): Promise<Sdk.S3> {
  // Its notice about Node's versions is no JSON, and every task's thread would print it again.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';
  const { S3 } = await import('@aws-sdk/client-s3');
  return new S3({
    region,
    ...(endpoint && { endpoint, forcePathStyle: true }),
    ...(credentials && { credentials }),
    // The mode `auto`, which a stray variable can choose, asks the machine's metadata service.
    defaultsMode: 'standard',
    ignoreConfiguredEndpointUrls: true,
    // Many stores lack the newer checksums, and the signature already covers each body's SHA-256.
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
    requestHandler: {
      // Waiting for a free socket counts as connecting, so there must be plenty.
      connectionTimeout: 10_000,
      socketTimeout: 60_000,
      httpAgent: { maxSockets: 256 },
      httpsAgent: { maxSockets: 256 },
    },
  });
}

/** One for each thread, so that connections are reused. The SDK is loaded only where there is a bucket. */
export function clientFor(config: S3Config): Promise<Sdk.S3> {
  const key = JSON.stringify(config);
  const client = clients.get(key) ?? connect(config);
  clients.set(key, client);
  return client;
}

/** An absent object reads as an absent file does. Any other failure is the store's, and may pass. */
export function storeError(cause: unknown): Error {
  if (['NoSuchKey', 'NotFound'].includes((cause as Error).name))
    return Object.assign(new Error('The bucket has no such file.'), { code: 'ENOENT' });
  const message =
    'The store of scans cannot be reached. Try again in a moment, and tell an administrator if it lasts.';
  return Object.assign(new ApiError('unavailable', message, RETRY_SECONDS), { cause });
}
