import { caseImagesApi } from '@/lib/contracts/case-images';
import { dicomwebApi } from '@/lib/contracts/dicomweb';
import { frameInput } from '../case-images';
import { inRead, SIGNED_IN, type Fixture, type Rule } from './rule';

const inCase = ({ studyId, caseId }: Fixture) => ({ studyId, caseId });
const inReadScan = async (f: Fixture) =>
  frameInput((await f.people.physician.call(caseImagesApi.ofAssignment, inRead(f))).scans.baseline!);

export const rules: Rule[] = [
  [caseImagesApi.ofAssignment, inRead, ['physician']],
  [caseImagesApi.assignmentRegistration, inRead, ['physician']],
  [caseImagesApi.ofCase, inCase, ['pi']],
  [caseImagesApi.caseRegistration, inCase, ['pi']],
  ...Object.values(dicomwebApi).map((endpoint): Rule =>
    // A search across cases admits everyone, and finds only what is theirs.
    endpoint.method === 'GET' && !endpoint.path.includes('{')
      ? [endpoint, () => ({}), SIGNED_IN]
      : [endpoint, inReadScan, ['physician']],
  ),
];
