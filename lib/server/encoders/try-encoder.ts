import { randomUUID } from 'node:crypto';
import path from 'node:path';
import type { EncoderRole } from '@/lib/domain/encoders/encoder';
import type { ReportProgress } from '../jobs/tasks';
import { openFiles, type StorePlace } from '../storage/open-files';
import { fetchEncoder, folderNameOf } from './hub';
import { loadEncoder } from './load-encoder';
import type { EncoderChoice } from './open-encoder';
import { ENCODERS_FOLDER, shareEncoder } from './shared-copy';

const SENTENCE = 'The left pleural effusion has resolved.';

/** Fetches an encoder if need be, and throws an InputError unless it can do what its role asks. */
export async function tryEncoder(
  {
    store,
    role,
    source,
    layer,
  }: { store: StorePlace; role: EncoderRole; source: string; layer: number | null },
  onProgress: ReportProgress,
): Promise<EncoderChoice> {
  const files = openFiles(store);
  let percent = 0;
  const report = (fraction: number): void => {
    if (Math.floor(100 * fraction) > percent) onProgress({ stage: 'Fetching', fraction });
    percent = Math.floor(100 * fraction);
  };
  const folder = path.isAbsolute(source)
    ? source
    : await fetchEncoder(source, files.localPath(ENCODERS_FOLDER), report);
  const encoder = await loadEncoder(folder, { name: source, layer });
  await (role === 'bleurt' ? encoder.ratePair(SENTENCE, SENTENCE) : encoder.encode(SENTENCE));
  if (files.isLocal) return { format: 1, source, layer };
  const copy = path.isAbsolute(source) ? randomUUID() : undefined;
  await shareEncoder(files, folder, copy ?? folderNameOf(source));
  return { format: 1, source, layer, copy };
}
