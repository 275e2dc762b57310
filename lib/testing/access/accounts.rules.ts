import { accountsApi } from '@/lib/contracts/accounts';
import { signInApi } from '@/lib/contracts/sign-in';
import { tokensApi } from '@/lib/contracts/tokens';
import { inStudy, MEMBERS, SIGNED_IN, type Fixture, type Rule } from './rule';

/** What anyone may call. The tests in lib/server/auth cover what they then get. */
export const open = [
  accountsApi.health,
  accountsApi.session,
  accountsApi.signIn,
  accountsApi.signOut,
  accountsApi.clearCache,
  accountsApi.signInToDemo,
  accountsApi.viewInvitation,
  accountsApi.acceptInvitation,
  signInApi.giveCode,
  signInApi.startAtProvider,
  signInApi.returnFromProvider,
];

const token = (f: Fixture) => ({ ...inStudy(f), name: 'Script', access: 'read' as const, days: 1 });
const noInput = () => ({});

export const rules: Rule[] = [
  [accountsApi.listUsers, noInput, ['administrator']],
  [accountsApi.inviteAdministrator, noInput, ['administrator']],
  [accountsApi.invite, (f) => ({ ...inStudy(f), role: 'pi' }), ['pi', 'administrator']],
  [accountsApi.stayActive, noInput, SIGNED_IN],
  [tokensApi.list, noInput, SIGNED_IN],
  [tokensApi.create, token, [...MEMBERS, 'administrator']],
  [
    tokensApi.revoke,
    async (f) => ({ tokenId: (await f.people.peer.call(tokensApi.create, token(f))).id }),
    ['peer'],
  ],
  [signInApi.ways, noInput, SIGNED_IN],
  // This installation has no provider. providers.test.ts has two.
  [signInApi.linkProvider, () => ({ providerId: 'none' }), []],
  [signInApi.unlinkProvider, () => ({ providerId: 'none' }), []],
  [signInApi.startTwoStep, noInput, SIGNED_IN],
  [signInApi.confirmTwoStep, () => ({ code: 'wrong' }), SIGNED_IN],
  [signInApi.renewRecoveryCodes, noInput, SIGNED_IN],
  [signInApi.endTwoStep, noInput, SIGNED_IN],
  [signInApi.resetTwoStep, (f) => ({ userId: f.peerId }), ['administrator']],
  [signInApi.settings, noInput, ['administrator']],
];
