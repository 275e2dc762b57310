import { createServer } from 'node:http';
import type { Config } from '../config';
import { listen } from '../http/listen';
import { statusListener } from '../http/status-listener';
import { takeOverConsole } from '../log';
import { openApp } from '../open-app';

export interface Working {
  /** Of its health and metrics, if it has a port. */
  url: string | null;
  storeLabel: string;
  stop(): Promise<void>;
}

/** A process that runs jobs and serves no pages. */
export async function work(config: Config, hasPort: boolean): Promise<Working> {
  const app = await openApp(config);
  const server = createServer(statusListener(app));
  const stop = async (): Promise<void> => {
    server.close();
    server.closeAllConnections();
    await app.close();
  };
  try {
    const url = hasPort ? await listen(server, config) : null;
    takeOverConsole();
    return { url, storeLabel: app.files.label, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
