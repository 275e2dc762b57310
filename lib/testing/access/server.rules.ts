import { serverApi } from '@/lib/contracts/server';
import type { Rule } from './rule';

export const open = [serverApi.alive, serverApi.openApi];

export const rules: Rule[] = [[serverApi.metrics, () => ({}), ['administrator']]];
