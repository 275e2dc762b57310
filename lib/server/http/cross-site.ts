import { ApiError } from '@/lib/contracts/api-error';
import type { Endpoint } from '@/lib/contracts/endpoint';
import type { Config } from '../config';

/** An identity provider sends the browser back to the first, which checks its own `state`. The second is public. */
const LINKED_FROM_ELSEWHERE = new Set(['/session/providers/{providerId}/callback', '/openapi.json']);

/**
 * Another site must not make a signed-in browser do anything. That includes a GET: an export is audited, and a
 * look at the results locks the looker's own reads. A neighbouring host of the hospital counts as another site.
 */
export function refuseCrossSite({ publicUrl }: Config, endpoint: Endpoint, { headers }: Request): void {
  const site = headers.get('sec-fetch-site');
  if (site === 'same-origin' || site === 'none') return;
  if (endpoint.method === 'GET' && (!headers.get('cookie') || LINKED_FROM_ELSEWHERE.has(endpoint.path)))
    return;
  // Browsers send `Sec-Fetch-Site` only to HTTPS and to localhost, and scripts send neither header.
  const origin = headers.get('origin');
  const isOwn =
    origin === null ||
    origin === publicUrl ||
    (URL.canParse(origin) && new URL(origin).host === headers.get('host'));
  if (site === null && isOwn) return;
  throw new ApiError('forbidden', 'This request came from another site. Behind a proxy, set DELTAREAD_URL.');
}
