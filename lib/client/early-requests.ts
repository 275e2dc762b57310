import { API_ROOT } from '@/lib/contracts/endpoint';

/**
 * For the head of each page. A reading page asks for its session and its assignment while its scripts
 * are still loading, and not one after the other once they have run.
 */
export const EARLY_REQUESTS_SCRIPT = `{
  const id = /^\\/(?:read|curate)\\/([\\w-]+)$/.exec(location.pathname)?.[1];
  const urls = id ? ['${API_ROOT}/session', '${API_ROOT}/assignments/' + id] : [];
  window.earlyReplies = new Map(urls.map((url) => [url, fetch(url).catch(() => null)]));
  setTimeout(() => window.earlyReplies.clear(), 10000);
}`;

const shared = globalThis as { earlyReplies?: Map<string, Promise<Response | null>> };

export const dropEarlyReplies = (): void => shared.earlyReplies?.clear();

/** Each reply is given once. A refusal is not given, since the reader may have signed in meanwhile. */
export async function takeEarlyReply(url: string): Promise<Response | null> {
  const { earlyReplies } = shared;
  const replying = earlyReplies?.get(url);
  earlyReplies?.delete(url);
  const reply = await replying;
  return reply?.ok ? reply : null;
}
