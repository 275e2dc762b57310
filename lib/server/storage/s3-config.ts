import { InputError } from '@/lib/domain/input-error';

export interface S3Config {
  bucket: string;
  /** Empty, or ends in a slash. */
  prefix: string;
  /** Null is Amazon's own, in `region`. */
  endpoint: string | null;
  region: string;
  /** Null leaves them to the AWS SDK's chain: its variables and files, then the machine's role. */
  credentials: { accessKeyId: string; secretAccessKey: string } | null;
}

type Environment = Partial<Record<string, string>>;
const NAMES = ['BUCKET', 'ENDPOINT', 'REGION', 'ACCESS_KEY_ID', 'SECRET_ACCESS_KEY', 'CREDENTIALS'];
const BUCKET = /^(?:s3:\/\/)?([\w.-]{3,63})((?:\/[\w-][\w.-]*)*)\/?$/;

const unusable = (name: string, advice: string): InputError =>
  new InputError(`DELTAREAD_S3_${name} is not usable: ${advice}.`);

function endpointOf(written: string | undefined): string | null {
  if (!written) return null;
  const url = URL.canParse(written) ? new URL(written) : null;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.search)
    throw unusable('ENDPOINT', 'give an address such as https://s3.example.org');
  return url.origin + url.pathname.replace(/\/+$/, '');
}

/** Null unless the administrator has named a bucket. Neither its address nor its credentials are ever guessed. */
export function readS3Config(env: Environment = process.env): S3Config | null {
  const [written, endpoint, region, accessKeyId, secretAccessKey, source] = NAMES.map(
    (name) => env[`DELTAREAD_S3_${name}`]?.trim() || undefined,
  );
  if (!written) {
    if (endpoint || accessKeyId) throw unusable('BUCKET', 'it is empty, though other S3 settings are given');
    return null;
  }
  const [, bucket, folder] = BUCKET.exec(written) ?? [];
  if (!bucket) throw unusable('BUCKET', "give a bucket's name, or name/folder");
  if (!endpoint && !region)
    throw unusable('ENDPOINT', "give the store's address, or DELTAREAD_S3_REGION for Amazon S3");
  if (source !== undefined && source !== 'aws') throw unusable('CREDENTIALS', 'it can only be "aws"');
  const credentials = accessKeyId && secretAccessKey ? { accessKeyId, secretAccessKey } : null;
  if (!credentials && (!source || accessKeyId || secretAccessKey)) {
    throw unusable(
      'ACCESS_KEY_ID',
      "give it with DELTAREAD_S3_SECRET_ACCESS_KEY, or set DELTAREAD_S3_CREDENTIALS=aws for the machine's own",
    );
  }
  return {
    bucket,
    prefix: folder && `${folder.slice(1)}/`,
    endpoint: endpointOf(endpoint),
    region: region ?? 'us-east-1',
    credentials,
  };
}
