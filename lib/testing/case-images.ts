import type { ReadScan } from '@/lib/contracts/case-images';
import { instanceUidOf } from '@/lib/contracts/dicomweb';

/** The input of any DICOMweb endpoint that leads to slice k of the scan. */
export function frameInput({ framesUrl }: ReadScan, k = 0) {
  const [studyUid, , seriesUid] = framesUrl.split('/').slice(-3);
  return { studyUid, seriesUid, instanceUid: instanceUidOf(seriesUid, k), frames: '1' };
}
