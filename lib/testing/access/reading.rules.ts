import { readingApi } from '@/lib/contracts/reading';
import { editOf } from '../test-reads';
import { inRead, inStudy, MEMBERS, type Rule } from './rule';

export const rules: Rule[] = [
  [readingApi.worklist, inStudy, [...MEMBERS, 'administrator']],
  [readingApi.assignment, inRead, ['physician']],
  [
    readingApi.frame,
    (f) => ({ ...inRead(f), scanKey: f.read.scans.baseline!.framesUrl.split('/').at(-2), frame: 1 }),
    ['physician'],
  ],
  [readingApi.registration, inRead, ['physician']],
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
];
