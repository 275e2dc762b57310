import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';
import { InputError } from '@/lib/domain/input-error';

/** With a space, which no endpoint's key or base32 secret has. */
const SEALED = 'sealed1 ';
const CIPHER = 'aes-256-gcm';
const [NONCE_BYTES, TAG_BYTES] = [12, 16];
const SHORTEST_KEY = 32;

export const deriveKey = (secret: string, purpose: string): Buffer =>
  Buffer.from(hkdfSync('sha256', secret, '', `deltaread ${purpose}`, 32));

export function encrypt(key: Buffer, text: string): string {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, key, nonce);
  return Buffer.concat([nonce, cipher.update(text), cipher.final(), cipher.getAuthTag()]).toString(
    'base64url',
  );
}

/** Null if it was made under another key, or has been altered. */
export function decrypt(key: Buffer, encrypted: string): string | null {
  const bytes = Buffer.from(encrypted, 'base64url');
  try {
    const cipher = createDecipheriv(CIPHER, key, bytes.subarray(0, NONCE_BYTES), {
      authTagLength: TAG_BYTES,
    });
    cipher.setAuthTag(bytes.subarray(-TAG_BYTES));
    return Buffer.concat([cipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), cipher.final()]).toString();
  } catch {
    return null;
  }
}

/** It comes only from the environment: beside the data, it would be in every copy of the data. */
export function installationKey(): string | null {
  const key = process.env.DELTAREAD_SECRET_KEY?.trim() || null;
  if (key && key.length < SHORTEST_KEY) {
    throw new InputError(
      `DELTAREAD_SECRET_KEY is not usable: it must have at least ${SHORTEST_KEY} characters. \`openssl rand -hex 32\` makes one.`,
    );
  }
  return key;
}

export const isSealed = (stored: string): boolean => stored.startsWith(SEALED);

/** For a secret that the server must be able to read again. Without a key it stays as it is. */
export function seal(secret: string): string {
  const key = installationKey();
  return key ? SEALED + encrypt(deriveKey(key, 'stored secrets'), secret) : secret;
}

/** Null if the key is missing, or is not the one that sealed it. */
export function unseal(stored: string): string | null {
  if (!isSealed(stored)) return stored;
  const key = installationKey();
  return key && decrypt(deriveKey(key, 'stored secrets'), stored.slice(SEALED.length));
}
