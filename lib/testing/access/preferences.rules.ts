import { preferencesApi } from '@/lib/contracts/preferences';
import { SIGNED_IN, type Rule } from './rule';

export const rules: Rule[] = [
  [preferencesApi.get, () => ({}), SIGNED_IN],
  [preferencesApi.set, () => ({ baselineSide: 'right' }), SIGNED_IN],
];
