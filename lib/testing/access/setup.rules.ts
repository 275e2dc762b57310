import { setupApi } from '@/lib/contracts/setup';
import { setupFrom } from '@/lib/domain/study/templates';
import { inRead, inStudy, type Fixture, type Rule } from './rule';

const setup = setupFrom('deltaValidation', 1, 1);
const inPreview = (f: Fixture) => f.people.pi.call(setupApi.preview, inStudy(f));

export const rules: Rule[] = [
  [setupApi.overview, inStudy, ['pi']],
  [setupApi.saveDraft, (f) => ({ ...inStudy(f), draft: setup }), ['pi']],
  [setupApi.forecast, (f) => ({ ...inStudy(f), setup }), ['pi']],
  [setupApi.preview, inStudy, ['pi']],
  [setupApi.setGold, async (f) => ({ ...(await inPreview(f)), purpose: 'gold' }), ['pi']],
  [setupApi.removeGold, (f) => ({ ...inStudy(f), caseId: f.caseId }), ['pi']],
  [setupApi.schedule, inStudy, ['pi']],
  [setupApi.reopen, (f) => ({ ...inStudy(f), ...inRead(f), reason: 'askedByReader' }), ['pi']],
  [setupApi.freeze, (f) => ({ ...inStudy(f), setup, follows: 1 }), ['pi']],
];
