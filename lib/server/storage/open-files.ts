import type { FileStore } from './file-store';
import { FolderFiles } from './folder-files';
import type { S3Config } from './s3-config';
import { S3Files } from './s3-files';

/** Where a store is, as plain data that a task's thread can be given. A `Config` is one. */
export interface StorePlace {
  dataFolder: string;
  s3?: S3Config | null;
}

export function openFiles({ dataFolder, s3 }: StorePlace): FileStore {
  const folder = new FolderFiles(dataFolder);
  return s3 ? new S3Files(s3, folder) : folder;
}
