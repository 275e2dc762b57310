import { cohortApi } from '@/lib/contracts/cohort';
import { importsApi } from '@/lib/contracts/imports';
import { patientsApi } from '@/lib/contracts/patients';
import { inImport, inStudy, type Rule } from './rule';

export const rules: Rule[] = [
  [importsApi.list, inStudy, ['pi']],
  [importsApi.create, inStudy, ['pi']],
  [importsApi.get, inImport, ['pi']],
  [importsApi.upload, (f) => ({ ...inImport(f), path: 'a' }), ['pi']],
  [
    importsApi.start,
    (f) => ({ ...inImport(f), pair: { baseline: { path: 'a' }, followup: { path: 'b' } } }),
    ['pi'],
  ],
  [importsApi.cancel, inImport, ['pi']],
  [cohortApi.sources, inStudy, ['pi']],
  [cohortApi.searchPacs, inStudy, ['pi']],
  [cohortApi.received, (f) => ({ ...inImport(f), paths: [] }), ['pi']],
  [cohortApi.analyse, inImport, ['pi']],
  [cohortApi.preview, inImport, ['pi']],
  [cohortApi.setOptions, (f) => ({ ...inImport(f), options: {} }), ['pi']],
  [cohortApi.patients, inImport, ['pi']],
  [cohortApi.choose, (f) => ({ ...inImport(f), sourceId: 'a', choices: {} }), ['pi']],
  [cohortApi.skipped, inImport, ['pi']],
  [cohortApi.thumbnail, (f) => ({ ...inImport(f), scanId: 'a' }), ['pi']],
  [cohortApi.resume, inImport, ['pi']],
  [cohortApi.commit, inImport, ['pi']],
  [patientsApi.list, (f) => ({ ...inStudy(f), withKey: true }), ['pi']],
  [patientsApi.checks, inStudy, ['pi']],
  [patientsApi.split, (f) => ({ ...inStudy(f), shares: { test: 1 }, seed: 1 }), ['pi']],
  [
    patientsApi.order,
    (f) => ({ ...inStudy(f), caseId: f.caseId, baselineExamId: f.caseId, moveText: true }),
    ['pi'],
  ],
  [patientsApi.keyTable, inStudy, ['pi']],
];
