import { z } from 'zod';
import { endpoint, file } from './endpoint';
import {
  gridSchema,
  registrationQualitySchema,
  scanFactsSchema,
  timepointSchema,
  vec3Schema,
} from './imaging';
import { reportSchema } from './items';
import { maskAddressSchema } from './mask-address';
import { id } from './values';

export const readScanSchema = z.object({
  grid: gridSchema,
  facts: scanFactsSchema,
  /** The WADO-RS address of its series; `frameUrl` gives a slice's. It differs for each assignment. */
  framesUrl: z.string(),
});
export type ReadScan = z.infer<typeof readScanSchema>;

const otherScanSchema = readScanSchema.extend({
  /** The same for every reader of the case. It counts the patient's scans, and so does not tell patients apart. */
  id,
  /** Set where it shares an exam and a frame of reference with one of the case's scans, whose registration then holds. */
  sameSpaceAs: timepointSchema.nullable(),
  /** Days after the baseline, or after the case's only scan. */
  day: z.int().nullable(),
});
export type OtherScan = z.infer<typeof otherScanSchema>;

export const registrationSummarySchema = registrationQualitySchema.extend({
  centreShiftMm: vec3Schema.optional(),
});

/** All that the viewer needs to show a case. */
export const caseImagesSchema = z.object({
  scans: z.record(timepointSchema, readScanSchema.nullable()),
  /** The patient's other series and dates, oldest first. */
  otherScans: z.array(otherScanSchema),
  intervalDays: z.int().nullable(),
  synthetic: z.boolean(),
  sourceReports: z.record(timepointSchema, reportSchema.nullable()),
  /** Null while the pair is still being registered, and where there is no pair. */
  registration: registrationSummarySchema.extend({ url: z.string() }).nullable(),
  /** Set where a scan has masks. Whether this person may see them is settled when they ask. */
  masks: maskAddressSchema.optional(),
});
export type CaseImages = z.infer<typeof caseImagesSchema>;

const inAssignment = z.object({ assignmentId: id });
const inCase = z.object({ studyId: id, caseId: id });

export const caseImagesApi = {
  /** Neither starts nor claims the read, so the next case can be fetched ahead. */
  ofAssignment: endpoint(
    'GET',
    '/assignments/{assignmentId}/images',
    inAssignment,
    caseImagesSchema.omit({ sourceReports: true }),
  ),
  assignmentRegistration: endpoint(
    'GET',
    '/assignments/{assignmentId}/images/registration',
    inAssignment,
    file,
  ),
  /** For those who open a case without an assignment. */
  ofCase: endpoint('GET', '/studies/{studyId}/cases/{caseId}/images', inCase, caseImagesSchema),
  caseRegistration: endpoint('GET', '/studies/{studyId}/cases/{caseId}/images/registration', inCase, file),
};
