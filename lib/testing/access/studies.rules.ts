import { studiesApi } from '@/lib/contracts/studies';
import { inStudy, MEMBERS, SIGNED_IN, type Rule } from './rule';

export const rules: Rule[] = [
  [studiesApi.list, () => ({}), SIGNED_IN],
  [studiesApi.create, () => ({ name: 'Another', deltaMed: 'off' }), ['administrator']],
  [studiesApi.get, inStudy, [...MEMBERS, 'administrator']],
  [studiesApi.members, inStudy, ['pi', 'administrator']],
  [
    studiesApi.setRoles,
    (f) => ({ ...inStudy(f), userId: f.peerId, roles: ['physician'] }),
    ['pi', 'administrator'],
  ],
];
