import { existsSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import path from 'node:path';
import { InputError } from '@/lib/domain/input-error';
import { shareApp } from '../app';
import { ADDRESS_HEADER, addressFinder } from '../auth/client-address';
import { firstAdministratorLink } from '../auth/invitations';
import type { Config } from '../config';
import { offerDemo } from '../demo/demo-study';
import { configuredOhifUrl } from '../dicomweb/config';
import { logFailure, takeOverConsole } from '../log';
import { openApp } from '../open-app';
import { preloadResults } from '../results/refresh';
import { packageRoot } from '../package-root';
import { writeOwner } from '../storage/data-folder';
import { takeBusyRoute } from './busy-routes';
import { takeDicomweb } from './dicomweb-listener';
import { listen } from './listen';
import { isLocalRequest, LOCAL_HEADER } from './local-request';
import { observe } from './observe';
import { securityHeaders } from './security-headers';
import { staticFiles } from './static-files';
import { refuse, targetOf } from './target';

export interface Serving {
  url: string;
  /** Set while the installation has no administrator. */
  administratorLink: string | null;
  demoOffered: boolean;
  stop(): Promise<void>;
}

async function loadPages(config: Config): Promise<RequestListener> {
  if (!existsSync(path.join(packageRoot, '.next', 'BUILD_ID')))
    throw new InputError('Run `npm run build` first.');
  const ohifUrl = configuredOhifUrl();
  Object.assign(process.env, { NODE_ENV: 'production', NEXT_TELEMETRY_DISABLED: '1' });
  const { default: next } = await import('next');
  const pages = next({ dir: packageRoot });
  await pages.prepare();
  const handle = pages.getRequestHandler();
  const takeStatic = staticFiles(path.join(packageRoot, '.next'));
  const secure = securityHeaders(config);
  const findAddress = addressFinder();
  return (request, response) => {
    const target = targetOf(request);
    observe(target, request, response);
    secure(target, request, response);
    request.headers[LOCAL_HEADER] = isLocalRequest(request) ? 'yes' : 'no';
    request.headers[ADDRESS_HEADER] = findAddress(request);
    if (target.refusal) refuse(target.refusal, response, target.allow);
    else if (
      !takeStatic(request, response) &&
      !takeDicomweb(ohifUrl, request, response) &&
      !takeBusyRoute(request, response)
    )
      void handle(request, response);
  };
}

export async function serve(config: Config): Promise<Serving> {
  const app = await openApp(config);
  try {
    shareApp(app);
    const demoOffered = await offerDemo(app);
    const timeouts = {
      // An upload over a slow line can take far longer than the default five minutes.
      requestTimeout: 12 * 3_600_000,
      // Longer than proxies keep a connection, or one would send a request just as it closes, and answer 502.
      keepAliveTimeout: 130_000,
    };
    const server = createServer(timeouts, await loadPages(config));
    const ownUrl = await listen(server, config);
    await writeOwner(config.dataFolder, { url: ownUrl, token: app.operatorToken });
    const url = config.publicUrl ?? ownUrl;
    const link = await firstAdministratorLink(app);
    takeOverConsole();
    let isStopping = false;
    preloadResults(app).catch(
      (error: unknown) => isStopping || logFailure('Preparing the results failed.', error),
    );
    return {
      url,
      administratorLink: link && url + link,
      demoOffered,
      async stop() {
        isStopping = true;
        server.close();
        server.closeAllConnections();
        await app.close();
      },
    };
  } catch (error) {
    await app.close();
    throw error;
  }
}
