import { fineBenchApi } from '@/lib/contracts/finebench';
import { makeRelease } from '../test-curation';
import { inStudy, type Rule } from './rule';

const CURATORS = ['pi', 'annotator'];

export const rules: Rule[] = [
  [fineBenchApi.overview, inStudy, CURATORS],
  [fineBenchApi.frequencies, inStudy, CURATORS],
  [fineBenchApi.reports, inStudy, CURATORS],
  [fineBenchApi.schemaFile, inStudy, CURATORS],
  [
    fineBenchApi.editSchema,
    (f) => ({ ...inStudy(f), basedOn: 0, edit: { action: 'restore', version: 0 } }),
    CURATORS,
  ],
  [
    fineBenchApi.corpus,
    async (f) => ({ ...inStudy(f), releaseId: (await makeRelease(f.people.pi, f.studyId, true)).id }),
    ['pi'],
  ],
];
