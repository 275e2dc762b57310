import type { ReportProgress } from '../../jobs/tasks';
import type { BlobPlace } from '../../storage/blob-store';
import { storeScan, type KnownVersion, type StoreOutcome } from '../store-scan';
import { Workspace, type WorkPlace } from './workspace';

/** One scan a task, so that memory does not grow with the cohort. */
export async function storeFoundScan(
  input: { work: WorkPlace; scanId: string; staged: BlobPlace; known: KnownVersion[] },
  onProgress: ReportProgress,
): Promise<StoreOutcome> {
  const found = await new Workspace(input.work).fetchScan(input.scanId);
  return storeScan(found, input.staged, input.known, (fraction) =>
    onProgress({ stage: 'Storing', fraction }),
  );
}
