import { createHash } from 'node:crypto';
import { InputError } from '@/lib/domain/input-error';
import type { App } from '../app';
import { severalAtOnce } from './at-once';
import { refuseIfBusy } from './at-rest';
import { KEPT_FOLDERS, type FileStore } from './file-store';
import { explainStore, STORE_MARK, tieStore } from './store-check';

export interface Moved {
  files: number;
  bytes: number;
}

/** A blob is named for its hash, and one that no longer has it is not passed on as sound. */
async function* checked(from: FileStore, key: string, hash: string | undefined): AsyncIterable<Uint8Array> {
  const digest = createHash('sha256');
  for await (const chunk of from.stream(key)) {
    digest.update(chunk);
    yield chunk;
  }
  if (hash && digest.digest('hex') !== hash)
    throw new InputError(
      `${from.localPath(key)} is damaged. Mend or remove it; \`deltaread doctor\` says what it is.`,
    );
}

/** Copies an installation's files to another store, and makes that its store. Run again, it goes on. */
export async function moveStore(app: App, to: FileStore, onProgress: (moved: Moved) => void): Promise<Moved> {
  await refuseIfBusy(app);
  const moved = { files: 0, bytes: 0 };
  try {
    if ((await to.size(STORE_MARK)) !== null)
      throw new InputError(`An installation already uses ${to.label}: it has an ${STORE_MARK}.`);
    for (const folder of KEPT_FOLDERS) {
      await severalAtOnce(app.files.list(folder), async ({ key, bytes }) => {
        const hash = /^scans\/..\/([0-9a-f]{64})$/.exec(key)?.[1];
        if (!hash || (await to.size(key)) !== bytes) await to.write(key, checked(app.files, key, hash));
        moved.files++;
        moved.bytes += bytes;
        onProgress(moved);
      });
    }
    await refuseIfBusy(app);
    await tieStore(app.prisma, to);
  } catch (error) {
    throw explainStore(to, error);
  }
  return moved;
}
