import { expect, vi } from 'vitest';
import { importsApi } from '@/lib/contracts/imports';
import { masksApi, type MaskImport } from '@/lib/contracts/masks';
import type { MaskKind } from '@/lib/domain/masks/mask-set';
import type { TestClient } from './test-client';
import { uploadFile } from './test-reads';
import type { Files } from './write-dicom';

export const whenMasksRead = (pi: TestClient, studyId: string): Promise<MaskImport> =>
  vi.waitFor(
    async () => {
      const found = (await pi.call(masksApi.list, { studyId })).import;
      expect(found?.hasEnded).toBe(true);
      return found!;
    },
    { timeout: 60_000, interval: 100 },
  );

/** Uploads as the page does, and gives the import's report. */
export async function importMasks(
  pi: TestClient,
  studyId: string,
  files: Files,
  { kind = 'reference', scanId }: { kind?: MaskKind; scanId?: string } = {},
): Promise<MaskImport> {
  const { importId } = await pi.call(importsApi.create, { studyId });
  for (const [path, bytes] of Object.entries(files)) await uploadFile(pi, importId, path, bytes);
  await pi.call(masksApi.startImport, { studyId, kind, scanId, source: { importId } });
  return whenMasksRead(pi, studyId);
}
