import type { IncomingMessage } from 'node:http';
import { expect, test } from 'vitest';
import { ADDRESS_HEADER, addressFinder, addressOf } from './client-address';
import { readSignInSettings } from './settings';

const PROVIDER = {
  DELTAREAD_OIDC_NORTH_WING_ISSUER: 'https://login.example.org/realms/north',
  DELTAREAD_OIDC_NORTH_WING_CLIENT_ID: 'deltaread',
  DELTAREAD_OIDC_NORTH_WING_CLIENT_SECRET: 'secret',
};

test('providers and the idle time are read, and a bad setting is named', () => {
  expect(readSignInSettings(PROVIDER)).toMatchObject({
    idleSeconds: 1800,
    providers: [{ id: 'north_wing', name: 'login.example.org', trustsEmail: false, isSilent: false }],
  });
  expect(readSignInSettings({ DELTAREAD_IDLE_MINUTES: '0' }).idleSeconds).toBeNull();
  for (const [name, value] of [
    ['DELTAREAD_IDLE_MINUTES', 'soon'],
    ['DELTAREAD_OIDC_NORTH_WING_ISSUER', 'http://login.example.org'],
    ['DELTAREAD_OIDC_NORTH_WING_CLIENT_SECRET', ''],
    ['DELTAREAD_OIDC_ISSUER', 'https://login.example.org'],
  ])
    expect(() => readSignInSettings({ ...PROVIDER, [name]: value })).toThrow(new RegExp(`^${name} is no`));
});

test.each([
  ['a direct caller cannot choose it', 'loopback', '192.0.2.1', '198.51.100.9', '192.0.2.1'],
  [
    'a proxy tells it, and what came before counts for nothing',
    'loopback',
    '::ffff:127.0.0.1',
    '198.51.100.9, 192.0.2.1',
    '192.0.2.1',
  ],
  [
    'through two proxies that write ports',
    '10.0.0.0/8',
    '10.0.0.2',
    '192.0.2.1:5000, 10.0.0.3:80',
    '192.0.2.1',
  ],
  ['an IPv6 network is one address', 'loopback', '::1', '[2001:db8:0:1:a:b:c:d]:5000', '2001:db8:0:1::/64'],
  ['IPv4 inside IPv6 is IPv4', 'loopback', '::ffff:192.0.2.1', '', '192.0.2.1'],
])('the address: %s', (_, trusted, remoteAddress, forwarded, expected) => {
  const request = { socket: { remoteAddress }, headers: { 'x-forwarded-for': forwarded } };
  const headers = { [ADDRESS_HEADER]: addressFinder(trusted)(request as unknown as IncomingMessage) };
  expect(addressOf(new Request('http://localhost', { headers }))).toBe(expected);
});
