import { expect, test, vi } from 'vitest';
import { readConfig } from './config';

test('an option wins over the environment, which wins over the default', () => {
  vi.stubEnv('PORT', '4000');
  expect(readConfig()).toMatchObject({ port: 4000, host: '127.0.0.1' });
  expect(readConfig({ PORT: '5000' }).port).toBe(5000);
  vi.unstubAllEnvs();
});

test('the demo is off wherever other machines can reach the server', () => {
  const demo = (options: object) => readConfig({ DELTAREAD_DEMO: 'on', ...options }).demo;
  expect([
    demo({}),
    demo({ DELTAREAD_HOST: '0.0.0.0' }),
    demo({ DELTAREAD_URL: 'https://reads.example.org' }),
  ]).toEqual(['on', 'off', 'off']);
});

test('a bad value is named, and not repeated', () => {
  expect(() => readConfig({ PORT: 'http' })).toThrow(/^PORT is not usable/);
  expect(() => readConfig({ DATABASE_URL: 'mysql://user:secret@localhost/db' })).toThrow(
    /^DATABASE_URL is not usable: must begin with postgresql:\/\/\.$/,
  );
});
