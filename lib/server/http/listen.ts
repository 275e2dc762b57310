import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { InputError } from '@/lib/domain/input-error';
import type { Config } from '../config';

/** Returns the address at which this machine reaches the server. */
export async function listen(server: Server, { host, port }: Config): Promise<string> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new InputError(
      code === 'EADDRINUSE'
        ? `Port ${port} is in use. Choose another with PORT or --port.`
        : `Cannot serve on ${host}: ${message}.`,
    );
  }
  const reachable = ['0.0.0.0', '::'].includes(host) ? '127.0.0.1' : host;
  return `http://${reachable.includes(':') ? `[${reachable}]` : reachable}:${(server.address() as AddressInfo).port}`;
}
