import { peopleApi } from '@/lib/contracts/people';
import { studiesApi } from '@/lib/contracts/studies';
import { inStudy, MEMBERS, SIGNED_IN, type Rule } from './rule';

export const rules: Rule[] = [
  [studiesApi.list, () => ({}), SIGNED_IN],
  [studiesApi.create, () => ({ name: 'Another', deltaMed: 'off' }), ['administrator']],
  [studiesApi.get, inStudy, [...MEMBERS, 'administrator']],
  [peopleApi.members, inStudy, ['pi', 'administrator']],
  [
    peopleApi.setRoles,
    (f) => ({ ...inStudy(f), userId: f.peerId, roles: ['physician'] }),
    ['pi', 'administrator'],
  ],
];
