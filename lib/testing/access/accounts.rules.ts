import { accountsApi } from '@/lib/contracts/accounts';
import { inStudy, type Rule } from './rule';

/** What anyone may call. accounts.test.ts covers what they then get. */
export const open = [
  accountsApi.health,
  accountsApi.session,
  accountsApi.signIn,
  accountsApi.signOut,
  accountsApi.signInToDemo,
  accountsApi.viewInvitation,
  accountsApi.acceptInvitation,
];

export const rules: Rule[] = [
  [accountsApi.listUsers, () => ({}), ['administrator']],
  [accountsApi.inviteAdministrator, () => ({}), ['administrator']],
  [accountsApi.invite, (f) => ({ ...inStudy(f), role: 'pi' }), ['pi', 'administrator']],
];
