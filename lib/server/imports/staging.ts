import type { App } from '../app';
import { ScanStore } from '../storage/scan-store';

export const IMPORTS_FOLDER = 'imports';

/** All that an import writes stays in this folder of the store until it succeeds, so a failure leaves nothing. */
export const stagingOf = (importId: string): string => `${IMPORTS_FOLDER}/${importId}`;

/** Where its scans wait for the transaction that makes them the installation's. */
export const stagedScans = (app: App, importId: string): ScanStore =>
  new ScanStore({ ...app.store.place, folder: `${stagingOf(importId)}/scans` });

export const removeStaging = (app: App, importId: string): Promise<void> =>
  app.files.removeFolder(stagingOf(importId));
