import { readingApi } from '@/lib/contracts/reading';
import { editOf } from '../test-reads';
import { inRead, inStudy, MEMBERS, type Rule } from './rule';

export const rules: Rule[] = [
  [readingApi.worklist, inStudy, [...MEMBERS, 'administrator']],
  [readingApi.assignment, inRead, ['physician']],
  [readingApi.claim, inStudy, [...MEMBERS, 'administrator']],
  [readingApi.reportVisit, (f) => ({ ...inRead(f), visitId: 'v', seconds: 1 }), ['physician']],
  [readingApi.flag, (f) => ({ ...inRead(f), flag: null }), ['physician']],
  [readingApi.lockUnaided, inRead, ['physician']],
  [
    readingApi.save,
    ({ read }) => editOf(read, read.items[0], { kind: 'report', ratings: {}, comment: 'x' }),
    ['physician'],
  ],
  [readingApi.submit, inRead, ['physician']],
  [readingApi.reopen, (f) => ({ ...inRead(f), reason: 'foundMistake' }), ['physician']],
  [
    readingApi.recordModelShowing,
    (f) => ({
      ...inRead(f),
      model: 'm',
      weightsSha256: '0'.repeat(64),
      backend: 'wasm',
      outOfScope: null,
      report: { findings: '', impression: '' },
      events: [],
    }),
    ['physician'],
  ],
  [readingApi.skip, (f) => ({ ...inRead(f), reason: 'expertise' }), ['physician']],
];
