import { auditApi } from '@/lib/contracts/audit';
import { peopleApi } from '@/lib/contracts/people';
import { inStudy, SIGNED_IN, type Fixture, type Rule } from './rule';

/** people.test.ts covers what a caller then gets. */
export const open = [peopleApi.viewReset, peopleApi.resetPassword];

const MANAGERS = ['pi', 'administrator'];
const experience = { specialty: 'Thoracic radiology', seniority: 'fellow', experienceYears: 3 };
const ofPeer = (f: Fixture) => ({ ...inStudy(f), userId: f.peerId });

export const rules: Rule[] = [
  [peopleApi.setMemberActive, (f) => ({ ...ofPeer(f), active: true }), MANAGERS],
  [peopleApi.setExperience, (f) => ({ ...ofPeer(f), ...experience }), MANAGERS],
  [peopleApi.openInvitations, inStudy, MANAGERS],
  [peopleApi.withdrawInvitation, (f) => ({ ...inStudy(f), invitationId: 'used' }), MANAGERS],
  [peopleApi.profile, () => ({}), SIGNED_IN],
  [peopleApi.setProfile, () => ({ name: 'Reader One', ...experience }), SIGNED_IN],
  [peopleApi.changePassword, () => ({ current: 'wrong', password: 'long enough to be one' }), SIGNED_IN],
  [peopleApi.setAccountActive, (f) => ({ userId: f.peerId, active: true }), ['administrator']],
  [peopleApi.makeResetLink, (f) => ({ userId: f.peerId }), ['administrator']],
  [auditApi.ofStudy, inStudy, ['pi']],
  [auditApi.exportStudy, inStudy, ['pi']],
  [auditApi.ofInstallation, () => ({}), ['administrator']],
  [auditApi.exportInstallation, () => ({}), ['administrator']],
];
