import { expect, test } from 'vitest';
import { readS3Config } from './s3-config';

const read = (settings: Record<string, string>) =>
  readS3Config(
    Object.fromEntries(Object.entries(settings).map(([name, value]) => [`DELTAREAD_S3_${name}`, value])),
  );
const KEYS = { ACCESS_KEY_ID: 'id', SECRET_ACCESS_KEY: 'secret' };
const ENDPOINT = 'http://127.0.0.1:8333/';

test('a bucket may have a folder, and the SDK’s own credentials are used only when asked for', () => {
  expect(read({})).toBeNull();
  expect(read({ BUCKET: 's3://scans/site/one/', ENDPOINT, ...KEYS })).toEqual({
    bucket: 'scans',
    prefix: 'site/one/',
    endpoint: 'http://127.0.0.1:8333',
    region: 'us-east-1',
    credentials: { accessKeyId: 'id', secretAccessKey: 'secret' },
  });
  expect(read({ BUCKET: 'scans', ENDPOINT, CREDENTIALS: 'aws' })).toMatchObject({
    prefix: '',
    credentials: null,
  });
});

test.each([
  [{ ENDPOINT, ...KEYS }, /BUCKET is not usable/],
  [{ BUCKET: 'scans/../other', ENDPOINT, ...KEYS }, /BUCKET is not usable/],
  [{ BUCKET: 'scans', ...KEYS }, /ENDPOINT is not usable: give the store's address/],
  [{ BUCKET: 'scans', ENDPOINT: 'localhost:8333', ...KEYS }, /ENDPOINT is not usable/],
  [{ BUCKET: 'scans', ENDPOINT }, /ACCESS_KEY_ID is not usable/],
  [{ BUCKET: 'scans', ENDPOINT, ACCESS_KEY_ID: 'id', CREDENTIALS: 'aws' }, /ACCESS_KEY_ID is not usable/],
])('nothing is guessed of %o', (settings, message) => {
  expect(() => read(settings)).toThrow(message);
});
