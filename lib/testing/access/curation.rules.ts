import { adjudicationApi } from '@/lib/contracts/adjudication';
import { curationApi } from '@/lib/contracts/curation';
import { releasesApi } from '@/lib/contracts/releases';
import { inBulk, verdict, whenBulkEnds, whenFrozen } from '../test-curation';
import { openRead } from '../test-reads';
import { inStudy, type Fixture, type Rule } from './rule';

const scopes = (endpoint: Rule[0], more: object = {}): Rule[] => [
  [endpoint, (f) => ({ ...inStudy(f), scope: 'mine', ...more }), ['annotator']],
  [endpoint, (f) => ({ ...inStudy(f), scope: 'study', ...more }), ['pi']],
];
const nothingFound = { action: 'accepted', filter: { search: 'no such words' } } as const;

async function ofBulkAction(f: Fixture) {
  await whenBulkEnds(f.people.pi, f.studyId, 'study');
  return {
    ...inStudy(f),
    bulkActionId: (await inBulk(f.people.pi, { ...inStudy(f), scope: 'study', ...nothingFound })).id,
  };
}
const ofRelease = async (f: Fixture) => ({
  ...inStudy(f),
  releaseId: (await whenFrozen(f.people.pi, f.studyId)).id,
});
const inCase = (f: Fixture) => ({ ...inStudy(f), caseId: f.caseId });

/** An adjudicator joins the callers, for these rules and those after them. */
const withAdjudicator = (input: (f: Fixture) => object) => async (f: Fixture) => {
  f.people.adjudicator ??= await f.installation.member(f.studyId, 'adjudicator');
  f.people.otherAdjudicator ??= await f.installation.member(f.otherStudyId, 'adjudicator');
  return input(f);
};

export const rules: Rule[] = [
  [adjudicationApi.queue, withAdjudicator(inStudy), ['pi', 'adjudicator']],
  [adjudicationApi.case, withAdjudicator(inCase), ['adjudicator']],
  [
    adjudicationApi.decide,
    withAdjudicator(async (f) => {
      const item = await f.installation.app.prisma.item.findFirstOrThrow({ where: { caseId: f.caseId } });
      return { ...inCase(f), itemId: item.id, role: 'annotator', seen: '', value: verdict('accepted') };
    }),
    ['adjudicator'],
  ],
  ...scopes(curationApi.questions),
  ...scopes(curationApi.counts),
  ...scopes(curationApi.bulkActions),
  ...scopes(curationApi.startBulk, nothingFound),
  [curationApi.stopBulk, ofBulkAction, ['pi']],
  [curationApi.undoBulk, ofBulkAction, ['pi']],
  [
    curationApi.notes,
    async (f) => ({ assignmentId: (await openRead(f.people.annotator, f.studyId)).id }),
    ['annotator'],
  ],
  [curationApi.notes, (f) => ({ assignmentId: f.read.id }), []],
  [releasesApi.list, inStudy, ['pi']],
  [releasesApi.create, (f) => ({ ...inStudy(f), name: 'Version 1' }), ['pi']],
  [releasesApi.discard, ofRelease, ['pi']],
  [releasesApi.export, ofRelease, ['pi']],
  [releasesApi.exportScans, ofRelease, ['pi']],
];
