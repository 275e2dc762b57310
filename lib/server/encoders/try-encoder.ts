import path from 'node:path';
import type { EncoderRole } from '@/lib/domain/encoders/encoder';
import type { ReportProgress } from '../jobs/tasks';
import { fetchEncoder } from './hub';
import { loadEncoder } from './load-encoder';
import { encodersFolder } from './open-encoder';

const SENTENCE = 'The left pleural effusion has resolved.';

/** Fetches an encoder if need be, and throws an InputError unless it can do what its role asks. */
export async function tryEncoder(
  {
    dataFolder,
    role,
    source,
    layer,
  }: { dataFolder: string; role: EncoderRole; source: string; layer: number | null },
  onProgress: ReportProgress,
): Promise<null> {
  let percent = 0;
  const report = (fraction: number): void => {
    if (Math.floor(100 * fraction) > percent) onProgress({ stage: 'Fetching', fraction });
    percent = Math.floor(100 * fraction);
  };
  const folder = path.isAbsolute(source)
    ? source
    : await fetchEncoder(source, encodersFolder(dataFolder), report);
  const encoder = await loadEncoder(folder, { name: source, layer });
  await (role === 'bleurt' ? encoder.ratePair(SENTENCE, SENTENCE) : encoder.encode(SENTENCE));
  return null;
}
