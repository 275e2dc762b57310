import { ApiError, ERROR_STATUS, isApiError } from '@/lib/contracts/api-error';
import { REQUEST_ID_HEADER } from '@/lib/contracts/endpoint';
import { isInputError } from '@/lib/domain/input-error';
import { logFailure } from '../log';
import { outageOf } from '../outage';

function forUser(error: unknown, request: Request): ApiError {
  if (isInputError(error)) return new ApiError('invalid', error.message);
  const outage = outageOf(error);
  if (isApiError(error) && !outage) return error;
  const requestId = request.headers.get(REQUEST_ID_HEADER);
  // A sender who hangs up in mid-upload is no fault of the server.
  if (!request.signal.aborted) logFailure('A request failed.', error, { requestId });
  const where = requestId ? `, under ${requestId}` : '';
  return outage ?? new ApiError('internal', `The server could not do this. Its log says why${where}.`);
}

/** Whatever was thrown, in the API's one shape of error. */
export function errorReply(error: unknown, request: Request): Response {
  const { code, message, retryAfterSeconds } = forUser(error, request);
  return Response.json(
    { error: { code, message } },
    {
      status: ERROR_STATUS[code],
      headers: retryAfterSeconds ? { 'retry-after': String(Math.ceil(retryAfterSeconds)) } : {},
    },
  );
}
