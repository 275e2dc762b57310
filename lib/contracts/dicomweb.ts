import { z } from 'zod';
import { API_ROOT, endpoint, file } from './endpoint';

export const DICOMWEB_ROOT = `${API_ROOT}/dicomweb`;

const uid = z.string().regex(/^[\d.]{1,64}$/, 'is not a UID');
const inInstance = z.object({ studyUid: uid, seriesUid: uid, instanceUid: uid });
const INSTANCE = '/dicomweb/studies/{studyUid}/series/{seriesUid}/instances/{instanceUid}';

export const dicomwebApi = {
  frames: endpoint(
    'GET',
    `${INSTANCE}/frames/{frames}`,
    inInstance.extend({ frames: z.string().regex(/^\d+(,\d+)*$/, 'must be a list of frame numbers') }),
    file,
  ),
};

/** Each axial slice is an instance of one frame, numbered from 1 under its series. */
export const instanceUidOf = (seriesUid: string, k: number): string => `${seriesUid}.${k + 1}`;

export function frameUrl({ framesUrl }: { framesUrl: string }, k: number): string {
  const seriesUid = framesUrl.slice(framesUrl.lastIndexOf('/') + 1);
  return `${framesUrl}/instances/${instanceUidOf(seriesUid, k)}/frames/1`;
}
