import { withdrawalsApi } from '@/lib/contracts/withdrawals';
import { inStudy, type Fixture, type Rule } from './rule';

const ofPatient = (f: Fixture) => ({ ...inStudy(f), pseudonym: 'P0001' });

export const rules: Rule[] = [
  [withdrawalsApi.preview, ofPatient, ['pi']],
  [withdrawalsApi.withdraw, (f) => ({ ...ofPatient(f), reason: 'consent', confirm: 'P0001' }), ['pi']],
  [withdrawalsApi.allowImport, ofPatient, ['pi']],
  [withdrawalsApi.list, inStudy, ['pi']],
  [withdrawalsApi.ledger, inStudy, ['pi']],
];
