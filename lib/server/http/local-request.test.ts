import { expect, test } from 'vitest';
import { isLocalRequest } from './local-request';

test.each<[string, Record<string, string>, boolean]>([
  ['127.0.0.1', { host: '127.0.0.1:3000' }, true],
  ['::1', { host: '[::1]:3000' }, true],
  ['::ffff:127.0.0.1', { host: 'localhost' }, true],
  ['192.0.2.1', { host: 'localhost:3000' }, false],
  ['127.0.0.1', { host: 'reads.example.org' }, false],
  ['127.0.0.1', { host: '127.0.0.1.example.org' }, false],
  ['127.0.0.1', { host: '127.0.0.1:3000', 'x-forwarded-for': '192.0.2.1' }, false],
  ['127.0.0.1', { host: '127.0.0.1:3000', forwarded: 'for=192.0.2.1' }, false],
  ['127.0.0.1', { host: '127.0.0.1:3000', origin: 'https://reads.example.org' }, false],
  ['::1', { host: '[::1]:3000', origin: 'http://[::1]:3000' }, true],
])('from %s with %j: %s', (remoteAddress, headers, expected) => {
  expect(isLocalRequest({ socket: { remoteAddress }, headers })).toBe(expected);
});
