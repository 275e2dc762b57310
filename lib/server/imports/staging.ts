import { rm } from 'node:fs/promises';
import path from 'node:path';
import { ApiError } from '@/lib/contracts/api-error';
import type { App } from '../app';

export const importsFolder = (app: App): string => path.join(app.config.dataFolder, 'imports');

/** All that an import writes stays under `root` until it succeeds, so that a failure leaves nothing behind. */
export function stagingOf(app: App, importId: string): Record<'root' | 'uploads' | 'scans' | 'work', string> {
  const root = path.join(importsFolder(app), importId);
  return {
    root,
    uploads: path.join(root, 'uploads'),
    scans: path.join(root, 'scans'),
    work: path.join(root, 'work'),
  };
}

export const removeStaging = (app: App, importId: string): Promise<void> =>
  rm(stagingOf(app, importId).root, { recursive: true, force: true });

export function uploadPath(app: App, importId: string, name: string): string {
  const parts = name.split(/[\\/]/);
  if (parts.some((part) => ['', '.', '..'].includes(part) || Buffer.byteLength(part) > 255)) {
    throw new ApiError('invalid', `"${name}" is not a usable name for an uploaded file.`);
  }
  return path.join(stagingOf(app, importId).uploads, ...parts);
}
