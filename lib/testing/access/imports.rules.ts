import { importsApi } from '@/lib/contracts/imports';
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
];
