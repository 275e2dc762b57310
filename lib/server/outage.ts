import { ApiError, isApiError } from '@/lib/contracts/api-error';
import { chainOf } from './describe-error';

const RETRY_SECONDS = 5;

/** Node's codes, and Postgres's `disk_full`. */
const FULL = /^(ENOSPC|EDQUOT|53100)$/;
/**
 * Postgres's classes for a failed connection, a refused sign-in, no memory or connection to spare, a shutdown
 * and failed input or output; a database that is gone or read-only; then Prisma's names for the same.
 */
const DATABASE_DOWN =
  /^(08...|28...|53...|57P0.|58...|3D000|25006|DatabaseNotReachable|ConnectionClosed|SocketTimeout|P100[0138]|P101[017]|P2024)$/;
/** pg and Prisma give these no code of their own. */
const DATABASE_DOWN_MESSAGE =
  /^(Connection terminated|timeout exceeded when trying to connect|Client (has encountered a connection error|was closed)|Cannot use a pool after|Query read timeout|PGlite is clos|Transaction API error: Unable to start)/;
const UNREACHABLE =
  /^(ECONNREFUSED|ECONNRESET|ETIMEDOUT|EHOSTUNREACH|ENETUNREACH|ENOTFOUND|EAI_AGAIN|EPIPE)$/;
const DISK_FAILED = /^(EIO|EROFS|ESTALE)$/;

const unavailable = (what: string): ApiError =>
  new ApiError(
    'unavailable',
    `${what} Try again in a moment, and tell an administrator if it lasts.`,
    RETRY_SECONDS,
  );

/** What to tell a user of an error that is the fault of the database, the store or a disk; otherwise null. */
export function outageOf(error: unknown): ApiError | null {
  if (isApiError(error)) return ['unavailable', 'diskFull'].includes(error.code) ? error : null;
  const chain = chainOf(error);
  const has = (pattern: RegExp, ...fields: string[]): boolean =>
    chain.some((link) => fields.some((field) => pattern.test(String(link[field]))));
  if (has(FULL, 'code', 'originalCode'))
    return new ApiError('diskFull', "The server's disk is full. An administrator must make room on it.");
  const isUnreachable = has(UNREACHABLE, 'code');
  // The AWS SDK marks each of its errors.
  const store = chain.find((link) => link.$metadata)?.$metadata as { httpStatusCode?: number } | undefined;
  if (store) {
    const isDown = isUnreachable || has(/^TimeoutError$/, 'name') || (store.httpStatusCode ?? 0) >= 500;
    return isDown ? unavailable('The store of scans cannot be reached.') : null;
  }
  if (has(DISK_FAILED, 'code')) return unavailable("The server's disk cannot be read or written.");
  // Whatever else calls out, to a PACS or a model, reports its own failures; and a client that hangs up is none.
  const isSocket =
    isUnreachable && (has(/^(connect|read|write|getaddrinfo)$/, 'syscall') || has(/^Prisma/, 'name'));
  return isSocket ||
    has(DATABASE_DOWN, 'code', 'originalCode', 'kind') ||
    has(DATABASE_DOWN_MESSAGE, 'message')
    ? unavailable('The database cannot be reached.')
    : null;
}
