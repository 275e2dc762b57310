import { randomBytes } from 'node:crypto';
import { ApiError } from '@/lib/contracts/api-error';
import { sha256 } from '../storage/blob-store';

const DAY_MS = 86_400_000;

export interface OneTimeLink {
  path: string;
  expiresAt: string;
}

interface StoredToken {
  tokenHash: string;
  expiresAt: Date;
}

/** For links, API tokens and agents' tokens alike. Only its hash is stored. */
export function newToken(prefix: string, validDays: number): { token: string; stored: StoredToken } {
  const token = prefix + randomBytes(24).toString('base64url');
  return {
    token,
    stored: { tokenHash: sha256(token), expiresAt: new Date(Date.now() + validDays * DAY_MS) },
  };
}

export const bearerOf = ({ headers }: Request): string =>
  /^Bearer +(\S+)$/i.exec(headers.get('authorization') ?? '')?.[1] ?? '';

/** The token goes after the #, which browsers send to no server. */
export function newLink(page: string, validDays: number): { link: OneTimeLink; stored: StoredToken } {
  const { token, stored } = newToken('', validDays);
  return { link: { path: `${page}#${token}`, expiresAt: stored.expiresAt.toISOString() }, stored };
}

export const unexpired = (token: string): { tokenHash: string; expiresAt: { gt: Date } } => ({
  tokenHash: sha256(token),
  expiresAt: { gt: new Date() },
});

export const spentLink = (): ApiError =>
  new ApiError('notFound', 'This link has been used, or has expired. Ask for a new one.');
