import type { ReadScan } from '@/lib/contracts/case-images';
import { instanceUidOf, uidsOf } from '@/lib/contracts/dicomweb';

/** The input of the DICOMweb endpoint that gives slice k of the scan. */
export function frameInput(scan: ReadScan, k = 0) {
  const uids = uidsOf(scan);
  return { ...uids, instanceUid: instanceUidOf(uids.seriesUid, k), frames: '1' };
}
