import { z } from 'zod';
import { API_ROOT, endpoint, file } from './endpoint';
import { timestamp } from './values';

export const DICOMWEB_ROOT = `${API_ROOT}/dicomweb`;

const uid = z.string().regex(/^[\d.]{1,64}$/, 'is not a UID');
const inStudy = z.object({ studyUid: uid });
const inSeries = inStudy.extend({ seriesUid: uid });
const inInstance = inSeries.extend({ instanceUid: uid });
const frames = z.string().regex(/^\d+(,\d+)*$/, 'must be a list of frame numbers');

const STUDY = '/dicomweb/studies/{studyUid}';
const SERIES = `${STUDY}/series/{seriesUid}`;
const INSTANCE = `${SERIES}/instances/{instanceUid}`;

const count = z.coerce.number<number>().int().min(0);
/** The query's other fields are attributes to match, by keyword or tag. */
const search = { limit: count.optional(), offset: count.default(0) };
const searchIn = <Shape extends z.ZodRawShape>(parent: z.ZodObject<Shape>) => parent.extend(search).loose();
const anywhere = z.object({});

/** QIDO-RS and WADO-RS (DICOM PS3.18), in which a "study" is one exam. */
export const dicomwebApi = {
  searchStudies: endpoint('GET', '/dicomweb/studies', searchIn(anywhere), file),
  searchSeries: endpoint('GET', '/dicomweb/series', searchIn(anywhere), file),
  searchInstances: endpoint('GET', '/dicomweb/instances', searchIn(anywhere), file),
  searchStudySeries: endpoint('GET', `${STUDY}/series`, searchIn(inStudy), file),
  searchStudyInstances: endpoint('GET', `${STUDY}/instances`, searchIn(inStudy), file),
  searchSeriesInstances: endpoint('GET', `${SERIES}/instances`, searchIn(inSeries), file),
  studyMetadata: endpoint('GET', `${STUDY}/metadata`, inStudy, file),
  seriesMetadata: endpoint('GET', `${SERIES}/metadata`, inSeries, file),
  instanceMetadata: endpoint('GET', `${INSTANCE}/metadata`, inInstance, file),
  study: endpoint('GET', STUDY, inStudy, file),
  series: endpoint('GET', SERIES, inSeries, file),
  instance: endpoint('GET', INSTANCE, inInstance, file),
  frames: endpoint('GET', `${INSTANCE}/frames/{frames}`, inInstance.extend({ frames }), file),
  /** Lets another viewer read the one case that this DICOM study belongs to. */
  createToken: endpoint(
    'POST',
    '/dicomweb/tokens',
    inStudy,
    z.object({
      token: z.string(),
      expiresAt: timestamp,
      /** Opens the case in the installation's OHIF, where it has one. */
      ohifLink: z.string().nullable(),
    }),
  ),
};

/** Each axial slice is an instance of one frame, numbered from 1 under its series. */
export const instanceUidOf = (seriesUid: string, k: number): string => `${seriesUid}.${k + 1}`;

export const framesUrlOf = ({ studyUid, seriesUid }: z.infer<typeof inSeries>): string =>
  `${DICOMWEB_ROOT}/studies/${studyUid}/series/${seriesUid}`;

export function uidsOf({ framesUrl }: { framesUrl: string }): z.infer<typeof inSeries> {
  const [studyUid, , seriesUid] = framesUrl.split('/').slice(-3);
  return { studyUid, seriesUid };
}

export const frameUrl = (scan: { framesUrl: string }, k: number): string =>
  `${scan.framesUrl}/instances/${instanceUidOf(uidsOf(scan).seriesUid, k)}/frames/1`;
