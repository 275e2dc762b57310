import type { ReportProgress } from '../../jobs/tasks';
import { storeScan, type KnownVersion, type StoreOutcome } from '../store-scan';
import { Workspace } from './workspace';

/** One scan a task, so that memory does not grow with the cohort. */
export async function storeFoundScan(
  input: { work: string; scanId: string; storeFolder: string; known: KnownVersion[] },
  onProgress: ReportProgress,
): Promise<StoreOutcome> {
  const found = await new Workspace(input.work).read('found', input.scanId);
  return storeScan(found, input.storeFolder, input.known, (fraction) =>
    onProgress({ stage: 'Storing', fraction }),
  );
}
