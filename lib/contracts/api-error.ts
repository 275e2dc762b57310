import { z } from 'zod';

export const ERROR_STATUS = {
  invalid: 400,
  signedOut: 401,
  forbidden: 403,
  notFound: 404,
  methodNotAllowed: 405,
  conflict: 409,
  /** It was erased with a withdrawn patient. */
  gone: 410,
  tooLarge: 413,
  tooManyRequests: 429,
  internal: 500,
  unavailable: 503,
  diskFull: 507,
} as const;
export type ErrorCode = keyof typeof ERROR_STATUS;

/** The one shape of every error reply. */
export const errorReplySchema = z.object({
  error: z.object({ code: z.enum(Object.keys(ERROR_STATUS) as ErrorCode[]), message: z.string() }),
});

export class ApiError extends Error {
  override readonly name = 'ApiError';
  constructor(
    readonly code: ErrorCode,
    message: string,
    /** Sent as `Retry-After`. */
    readonly retryAfterSeconds?: number,
  ) {
    super(message);
  }
}

/** By name, because the server's two bundles each have a copy of the class. */
export const isApiError = (error: unknown): error is ApiError =>
  error instanceof Error && error.name === 'ApiError';

const PASSING: ErrorCode[] = ['tooManyRequests', 'internal', 'unavailable', 'diskFull'];

/** The server has judged the request itself. After any other failure, the same request may yet succeed. */
export const isRefusal = (error: unknown): error is ApiError =>
  isApiError(error) && !PASSING.includes(error.code);

export const isGone = (error: unknown): boolean => isApiError(error) && error.code === 'gone';

export async function errorFrom(reply: Response): Promise<ApiError> {
  const body = errorReplySchema.safeParse(await reply.json().catch(() => null));
  return body.success
    ? new ApiError(body.data.error.code, body.data.error.message)
    : new ApiError('internal', `The server answered with status ${reply.status}.`);
}
