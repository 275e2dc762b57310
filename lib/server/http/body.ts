import { ApiError } from '@/lib/contracts/api-error';

export const MAX_JSON_BYTES = 2 * 2 ** 20;
/** A browser hears no reply until it has sent all, so a body that is refused is still read for this long. */
export const DRAIN_MS = 10_000;

/** Null for a body that is too large. */
async function readBody(body: ReadableStream, maxBytes: number): Promise<Buffer | null> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  let giveUpAtMs = Infinity;
  // Cancelling the stream would cut the connection before the reply.
  const reader = body.getReader();
  for (let read; !(read = await reader.read()).done && performance.now() < giveUpAtMs;) {
    size += read.value.length;
    if (size <= maxBytes) chunks.push(read.value);
    else giveUpAtMs = Math.min(giveUpAtMs, performance.now() + DRAIN_MS);
  }
  return size <= maxBytes ? Buffer.concat(chunks) : null;
}

/** A request's body as a file. */
export async function bodyOf(
  { body, bodyUsed }: Request,
  fileName: string,
  maxBytes: number,
): Promise<Uint8Array> {
  if (!body || bodyUsed) throw new ApiError('invalid', "Send the file's own bytes as the body.");
  const bytes = await readBody(body, maxBytes);
  if (bytes) return bytes;
  throw new ApiError('tooLarge', `${fileName}: it may be at most ${maxBytes / 2 ** 20} MB.`);
}

/** A body of another type is left for the use case, which may take a file. */
export async function jsonBodyOf(request: Request): Promise<object> {
  if (request.method === 'GET' || !request.body) return {};
  if (!request.headers.get('content-type')?.toLowerCase().startsWith('application/json')) return {};
  const bytes = await readBody(request.body, MAX_JSON_BYTES);
  if (!bytes) throw new ApiError('tooLarge', `A request may be at most ${MAX_JSON_BYTES / 2 ** 20} MB.`);
  try {
    return bytes.length === 0 ? {} : Object(JSON.parse(bytes.toString()));
  } catch {
    throw new ApiError('invalid', "The request's body is not valid JSON.");
  }
}
