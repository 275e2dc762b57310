import type { Endpoint } from '@/lib/contracts/endpoint';
import { PAGING } from '@/lib/contracts/paging';

/**
 * A `Link` header (RFC 8288), or null where no page follows. It has no host, which only a proxy may know.
 * A search by POST is repeated with the same body.
 */
export function linkToNextPage(
  endpoint: Endpoint,
  request: Request,
  input: unknown,
  reply: unknown,
): string | null {
  const onward = PAGING.get(endpoint)?.(endpoint.input.parse(input) as never, reply as never);
  if (!onward) return null;
  const { pathname, searchParams } = new URL(request.url);
  for (const [field, value] of Object.entries(onward)) {
    if (value === null) searchParams.delete(field);
    else searchParams.set(field, String(value));
  }
  return `<${pathname}?${searchParams}>; rel="next"`;
}
