import { measurementsApi } from '@/lib/contracts/measurements';
import { inStudy, type Rule } from './rule';

export const rules: Rule[] = [[measurementsApi.export, inStudy, ['pi']]];
