import { expect, test } from 'vitest';
import { newAuthenticator, newRecoveryCodes, recoveryHash, stepOf } from './codes';

/** "12345678901234567890" in base32. */
const SECRET = 'GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ';

// RFC 6238, appendix B, SHA-1. Six digits are the last six of its eight.
test.each([
  [59, 0x1, '94287082'],
  [1111111109, 0x23523ec, '07081804'],
  [1111111111, 0x23523ed, '14050471'],
  [1234567890, 0x273ef07, '89005924'],
  [2000000000, 0x3f940aa, '69279037'],
  [20000000000, 0x27bc86aa, '65353130'],
])('the code of RFC 6238 at %i s holds for one step either way', (seconds, step, code) => {
  const steps = [-60, -30, 0, 30, 60].map((late) => stepOf(SECRET, code.slice(2), (seconds + late) * 1000));
  expect(steps).toEqual([null, step, step, step, null]);
});

test('a code may be typed with a space, and other text is no code', () => {
  expect(['287 082', '', '28708', '２８７０８２'].map((typed) => stepOf(SECRET, typed, 59_000))).toEqual([
    1,
    null,
    null,
    null,
  ]);
});

test('the QR code names the account in the form that apps read', () => {
  const { secret, uri } = newAuthenticator('reader+one@example.org');
  const { protocol, host, pathname, searchParams } = new URL(uri);
  expect([protocol, host, decodeURIComponent(pathname)]).toEqual([
    'otpauth:',
    'totp',
    '/DeltaRead:reader+one@example.org',
  ]);
  expect(searchParams.get('secret')).toBe(secret);
  expect(secret).toHaveLength(32);
});

test('a recovery code survives being copied by hand', () => {
  expect(newRecoveryCodes()[0]).toMatch(/^[A-Z2-7]{4}(-[A-Z2-7]{4}){3}$/);
  expect(recoveryHash(' 0il8 abcd-efgh2345')).toBe(recoveryHash('OILB-ABCD-EFGH-2345'));
});
