import { installationApi } from '@/lib/contracts/installation';
import type { Rule } from './rule';

export const rules: Rule[] = [
  [installationApi.status, () => ({}), ['administrator']],
  [installationApi.dump, () => ({}), []],
  [installationApi.noteBackup, () => ({ takenAt: new Date().toISOString(), files: 0, lacks: 0 }), []],
];
