import { Secret, TOTP } from 'otpauth';
import { sha256 } from '../storage/blob-store';

// What every authenticator app assumes: SHA-1, six digits and 30 seconds.
const STEP_MS = 30_000;
const RECOVERY_CODES = 10;

export function newAuthenticator(email: string): { secret: string; uri: string } {
  const totp = new TOTP({ issuer: 'DeltaRead', label: email, secret: new Secret({ size: 20 }) });
  return { secret: totp.secret.base32, uri: totp.toString() };
}

/** As it was meant, whatever spaces, hyphens and case it was typed with. */
const tidied = (typed: string): string => typed.replace(/[\s-]/g, '').toUpperCase();

export const isFromApp = (typed: string): boolean => /^\d{6}$/.test(tidied(typed));

/** The step that the code is of. One step either way is allowed, for a phone's clock and slow typing. */
export function stepOf(secret: string, typed: string, nowMs: number): number | null {
  if (!isFromApp(typed)) return null;
  const delta = new TOTP({ secret }).validate({ token: tidied(typed), timestamp: nowMs, window: 1 });
  return delta === null ? null : Math.floor(nowMs / STEP_MS) + delta;
}

/** Each has 80 random bits, so a plain hash is enough. */
export const newRecoveryCodes = (): string[] =>
  Array.from({ length: RECOVERY_CODES }, () => new Secret({ size: 10 }).base32.replace(/.{4}(?!$)/g, '$&-'));

/** Base32 has no 0, 1 or 8, so those can only be a misread O, I or B. */
export const recoveryHash = (typed: string): string =>
  sha256(tidied(typed).replaceAll('0', 'O').replaceAll('1', 'I').replaceAll('8', 'B'));
