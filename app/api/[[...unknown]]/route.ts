import { ApiError } from '@/lib/contracts/api-error';
import { errorReply } from '@/lib/server/http/error-reply';
import { NO_SUCH_ENDPOINT } from '@/lib/server/http/target';

const unknown = (request: Request): Response =>
  errorReply(new ApiError('notFound', NO_SUCH_ENDPOINT), request);

export { unknown as DELETE, unknown as GET, unknown as PATCH, unknown as POST, unknown as PUT };
