import { gridSchema } from '@/lib/contracts/imaging';
import { masksApi } from '@/lib/contracts/masks';
import { importMasks } from '../test-masks';
import { atlasFiles } from '../write-masks';
import { inStudy, type Fixture, type Rule } from './rule';

/** The case's baseline gets masks when the first rule needs them. */
async function inSet({ installation: { app }, people, studyId, caseId }: Fixture) {
  const { baseline } = await app.prisma.case.findUniqueOrThrow({
    where: { id: caseId },
    include: { baseline: true },
  });
  const find = () => app.prisma.maskSet.findFirst({ where: { scanId: baseline!.id } });
  const masks = {
    grid: gridSchema.parse(baseline!.grid),
    structures: [{ name: 'colon', runs: Uint32Array.of(1, 3) }],
  };
  if (!(await find())) await importMasks(people.pi, studyId, atlasFiles(masks), { scanId: baseline!.id });
  return { studyId, maskSetId: (await find())!.id };
}

const inCase = ({ studyId, caseId }: Fixture) => ({ studyId, caseId, kind: 'reference' });
const ofScan = (opening: 'case' | 'assignment') => async (f: Fixture) => {
  await inSet(f);
  const openingId = opening === 'case' ? f.caseId : f.read.id;
  return { opening, openingId, timepoint: 'baseline', kind: 'reference', version: 1, changes: [] };
};

export const rules: Rule[] = [
  [masksApi.offered, ofScan('assignment'), ['physician']],
  [masksApi.offered, ofScan('case'), ['pi']],
  // The protocol shows physicians no masks.
  [masksApi.voxels, ofScan('assignment'), []],
  [masksApi.voxels, ofScan('case'), ['pi']],
  [masksApi.correct, ofScan('assignment'), []],
  [masksApi.correct, ofScan('case'), ['pi']],
  [masksApi.list, inStudy, ['pi']],
  [
    masksApi.startImport,
    (f) => ({ ...inStudy(f), kind: 'reference', source: { importId: f.importId } }),
    ['pi'],
  ],
  [masksApi.dismissImport, (f) => ({ ...inStudy(f), maskImportId: 'gone' }), ['pi']],
  [masksApi.ofCase, inCase, ['pi']],
  [masksApi.matches, inCase, ['pi']],
  [masksApi.restore, inSet, ['pi']],
  [masksApi.download, inSet, ['pi']],
];
