import { spatialApi } from '@/lib/contracts/spatialvqa';
import { asJsonLines, releaseAll, uploadRun } from '../test-runs';
import { addTextCases, spatialItem } from '../text-cases';
import { inStudy, type Fixture, type Rule } from './rule';

async function ofRun({ installation, people, studyId }: Fixture) {
  const [caseId] = await addTextCases(installation.app.prisma, studyId, [[spatialItem('Where?', 'Left')]]);
  const { number } = await installation.app.prisma.case.findUniqueOrThrow({ where: { id: caseId } });
  const row = { case_id: `valid_${number}_b_1.nii.gz`, question: 'Where?', prediction: 'Left' };
  const run = await uploadRun(
    people.pi,
    await releaseAll(people.pi, studyId, 'spatialvqa'),
    asJsonLines([row]),
  );
  return { studyId, runId: run.id, judge: 'A judge' };
}

const prepared = new WeakMap<Fixture, ReturnType<typeof ofRun>>();
const inRun = (fixture: Fixture) => {
  if (!prepared.has(fixture)) prepared.set(fixture, ofRun(fixture));
  return prepared.get(fixture)!;
};

export const rules: Rule[] = [
  [spatialApi.overview, inStudy, ['pi']],
  [spatialApi.judges, inRun, ['pi']],
  [spatialApi.addJudge, inRun, ['pi']],
  [spatialApi.removeJudge, inRun, ['pi']],
  [spatialApi.exportFiles, inRun, ['pi']],
];
