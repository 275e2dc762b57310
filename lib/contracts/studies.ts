import { z } from 'zod';
import { roleSchema } from './accounts';
import { endpoint, nothing } from './endpoint';
import { protocolSchema } from './protocol';
import { id, label } from './values';

export const inStudy = z.object({ studyId: id });

export const studySchema = z.object({
  id,
  name: z.string(),
  isDemo: z.boolean(),
  /** The caller's own. */
  roles: z.array(roleSchema),
  cases: z.int(),
  /** Cases that the demo is still generating. */
  casesComing: z.int(),
});
export type Study = z.infer<typeof studySchema>;

export const studiesApi = {
  list: endpoint('GET', '/studies', nothing, z.object({ studies: z.array(studySchema) })),
  create: endpoint(
    'POST',
    '/studies',
    z.object({ name: label, deltaMed: protocolSchema.shape.deltaMed }),
    inStudy,
  ),
  get: endpoint('GET', '/studies/{studyId}', inStudy, studySchema),
};
