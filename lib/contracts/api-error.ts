import { z } from 'zod';

export const ERROR_STATUS = {
  invalid: 400,
  signedOut: 401,
  forbidden: 403,
  notFound: 404,
  conflict: 409,
  tooLarge: 413,
  internal: 500,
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
  ) {
    super(message);
  }
}

/** By name, because the server's two bundles each have a copy of the class. */
export const isApiError = (error: unknown): error is ApiError =>
  error instanceof Error && error.name === 'ApiError';

export async function errorFrom(reply: Response): Promise<ApiError> {
  const body = errorReplySchema.safeParse(await reply.json().catch(() => null));
  return body.success
    ? new ApiError(body.data.error.code, body.data.error.message)
    : new ApiError('internal', `The server answered with status ${reply.status}.`);
}
