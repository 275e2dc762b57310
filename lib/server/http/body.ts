import { ApiError } from '@/lib/contracts/api-error';

/** A request's body as a file. One that is too large is read to its end, so that the sender hears why. */
export async function bodyOf(
  { body, bodyUsed }: Request,
  fileName: string,
  maxBytes: number,
): Promise<Uint8Array> {
  if (!body || bodyUsed) throw new ApiError('invalid', "Send the file's own bytes as the body.");
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body as unknown as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size <= maxBytes) chunks.push(chunk);
  }
  if (size <= maxBytes) return Buffer.concat(chunks);
  throw new ApiError('tooLarge', `${fileName}: it may be at most ${maxBytes / 2 ** 20} MB.`);
}
