import type { IncomingMessage } from 'node:http';
import ipaddr from 'ipaddr.js';
import proxyAddr from 'proxy-addr';
import { InputError } from '@/lib/domain/input-error';

/** Set by the server on every request, over whatever the client sent. Next hides the socket from routes. */
export const ADDRESS_HEADER = 'x-deltaread-address';

/** Some proxies write the port too, which differs for each connection. */
const withoutPort = (address: string): string =>
  address.replace(/^\[(.+)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2');

/** Gives the function that finds a request's address: the last one before the trusted proxies. */
export function addressFinder(
  trusted = process.env.DELTAREAD_TRUSTED_PROXIES || 'loopback',
): (request: IncomingMessage) => string {
  try {
    const isTrusted = proxyAddr.compile(trusted.split(',').map((each) => each.trim()));
    return (request) =>
      withoutPort(proxyAddr(request, (hop, place) => isTrusted(withoutPort(hop), place)) ?? '');
  } catch {
    throw new InputError(
      'DELTAREAD_TRUSTED_PROXIES is not usable: give addresses or ranges with commas between, such as 10.0.0.5,172.18.0.0/16.',
    );
  }
}

/** Whoever has one IPv6 address has its whole /64. */
export function addressOf({ headers }: Request): string {
  const written = headers.get(ADDRESS_HEADER) ?? '';
  if (!ipaddr.isValid(written)) return 'unknown';
  const address = ipaddr.process(written);
  if (!(address instanceof ipaddr.IPv6)) return address.toString();
  return `${new ipaddr.IPv6([...address.parts.slice(0, 4), 0, 0, 0, 0]).toString()}/64`;
}
