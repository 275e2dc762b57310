import { randomBytes } from 'node:crypto';
import { ApiError } from '@/lib/contracts/api-error';
import { sha256 } from '../storage/blob-store';

const DAY_MS = 86_400_000;

export interface OneTimeLink {
  path: string;
  expiresAt: string;
}

/** Only the token's hash is stored. The token goes after the #, which browsers send to no server. */
export function newLink(
  page: string,
  validDays: number,
): { link: OneTimeLink; stored: { tokenHash: string; expiresAt: Date } } {
  const token = randomBytes(24).toString('base64url');
  const expiresAt = new Date(Date.now() + validDays * DAY_MS);
  return {
    link: { path: `${page}#${token}`, expiresAt: expiresAt.toISOString() },
    stored: { tokenHash: sha256(token), expiresAt },
  };
}

export const unexpired = (token: string): { tokenHash: string; expiresAt: { gt: Date } } => ({
  tokenHash: sha256(token),
  expiresAt: { gt: new Date() },
});

export const spentLink = (): ApiError =>
  new ApiError('notFound', 'This link has been used, or has expired. Ask for a new one.');
