import { ApiError } from '@/lib/contracts/api-error';
import { signInApi } from '@/lib/contracts/sign-in';
import { audit } from '../audit';
import { requireAccount, requirePerson } from '../people/accounts';
import { defineUseCase } from '../use-case';
import { newAuthenticator, newRecoveryCodes, recoveryHash, stepOf } from './codes';
import { requireFreshSignIn } from './live-session';
import { requireAdministrator } from './permissions';
import { seal, unseal } from './sealing';

export const startTwoStep = defineUseCase(signInApi.startTwoStep, ({ prisma }, actor) =>
  prisma.$transaction(async (tx) => {
    const { id: userId, email } = requireFreshSignIn(actor);
    const authenticator = newAuthenticator(email);
    await tx.secondFactor.deleteMany({ where: { userId, confirmedAt: null } });
    const data = [{ userId, secret: seal(authenticator.secret), recoveryHashes: [] }];
    if ((await tx.secondFactor.createMany({ data, skipDuplicates: true })).count === 0)
      throw new ApiError('conflict', 'Two-step sign-in is on already. To change phones, turn it off first.');
    return authenticator;
  }),
);

/** It is on only once the app has shown that it works, so that nobody locks themselves out. */
export const confirmTwoStep = defineUseCase(signInApi.confirmTwoStep, ({ prisma }, actor, { code }) =>
  prisma.$transaction(async (tx) => {
    const userId = requirePerson(actor).id;
    const started = await tx.secondFactor.findFirst({ where: { userId, confirmedAt: null } });
    const secret = started && unseal(started.secret);
    if (!secret) throw new ApiError('conflict', 'Start again, with a new QR code.');
    const lastStep = stepOf(secret, code, Date.now());
    if (lastStep === null)
      throw new ApiError(
        'invalid',
        'That code is wrong. Check that the phone’s clock is right, and give the next.',
      );
    const recoveryCodes = newRecoveryCodes();
    const { count } = await tx.secondFactor.updateMany({
      where: { userId, secret: started.secret, confirmedAt: null },
      data: { confirmedAt: new Date(), lastStep, recoveryHashes: recoveryCodes.map(recoveryHash) },
    });
    if (count === 0) throw new ApiError('conflict', 'Start again, with a new QR code.');
    await tx.session.deleteMany({ where: { userId, NOT: { id: actor.session?.id } } });
    await audit(tx, actor, { action: 'twoStep.start', subjectId: userId, studyId: null });
    return { recoveryCodes };
  }),
);

export const renewRecoveryCodes = defineUseCase(signInApi.renewRecoveryCodes, ({ prisma }, actor) =>
  prisma.$transaction(async (tx) => {
    const userId = requireFreshSignIn(actor).id;
    const recoveryCodes = newRecoveryCodes();
    const { count } = await tx.secondFactor.updateMany({
      where: { userId, confirmedAt: { not: null } },
      data: { recoveryHashes: recoveryCodes.map(recoveryHash) },
    });
    if (count === 0) throw new ApiError('conflict', 'Two-step sign-in is off.');
    await audit(tx, actor, { action: 'twoStep.renewCodes', subjectId: userId, studyId: null });
    return { recoveryCodes };
  }),
);

export const endTwoStep = defineUseCase(signInApi.endTwoStep, ({ prisma }, actor) =>
  prisma.$transaction(async (tx) => {
    const userId = requireFreshSignIn(actor).id;
    const { count } = await tx.secondFactor.deleteMany({ where: { userId } });
    if (count > 0) await audit(tx, actor, { action: 'twoStep.end', subjectId: userId, studyId: null });
    return {};
  }),
);

/** For a lost phone, which may still be signed in, so the account's sessions end too. */
export const resetTwoStep = defineUseCase(signInApi.resetTwoStep, ({ prisma }, actor, { userId }) =>
  prisma.$transaction(async (tx) => {
    requireAdministrator(actor);
    if (userId === actor.user?.id) requireFreshSignIn(actor);
    await requireAccount(tx, userId);
    const { count } = await tx.secondFactor.deleteMany({ where: { userId } });
    if (count === 0) throw new ApiError('conflict', 'This account has no two-step sign-in.');
    await tx.session.deleteMany({ where: { userId } });
    await audit(tx, actor, { action: 'twoStep.reset', subjectId: userId, studyId: null });
    return {};
  }),
);
