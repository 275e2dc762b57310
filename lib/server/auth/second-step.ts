import { ApiError } from '@/lib/contracts/api-error';
import { signInApi } from '@/lib/contracts/sign-in';
import type { App } from '../app';
import { audit } from '../audit';
import { defineUseCase } from '../use-case';
import { admit } from './admit';
import { guessCode } from './attempts';
import { isFromApp, recoveryHash, stepOf } from './codes';
import { unseal } from './sealing';

// A code is taken by one conditional update, so of two requests with it, at any processes, one wins.

async function takeAppCode({ prisma }: App, userId: string, code: string): Promise<boolean> {
  const factor = await prisma.secondFactor.findUnique({ where: { userId } });
  if (!factor) return false;
  const secret = unseal(factor.secret);
  if (secret === null) {
    throw new ApiError(
      'conflict',
      'The server has lost the key to check this code. Give a recovery code, and tell an administrator.',
    );
  }
  const lastStep = stepOf(secret, code, Date.now());
  if (lastStep === null) return false;
  const where = { userId, lastStep: { lt: lastStep } };
  return (await prisma.secondFactor.updateMany({ where, data: { lastStep } })).count > 0;
}

function takeRecoveryCode({ prisma }: App, userId: string, code: string): Promise<boolean> {
  const hash = recoveryHash(code);
  return prisma.$transaction(async (tx) => {
    const taken = await tx.$executeRaw`
      UPDATE "SecondFactor" SET "recoveryHashes" = array_remove("recoveryHashes", ${hash}::text)
      WHERE "userId" = ${userId} AND ${hash}::text = ANY("recoveryHashes")`;
    if (taken > 0) await audit(tx, userId, { action: 'twoStep.recover', subjectId: userId, studyId: null });
    return taken > 0;
  });
}

export const giveCode = defineUseCase(signInApi.giveCode, async (app, actor, { code }, exchange) => {
  if (!actor.session?.awaitsCode)
    throw new ApiError('signedOut', 'This sign-in took too long. Start it again.');
  const { id: userId, email } = actor.session.user;
  const take = isFromApp(code) ? takeAppCode : takeRecoveryCode;
  if (!(await guessCode(app, exchange, email, () => take(app, userId, code)))) {
    await audit(app.prisma, userId, { action: 'session.wrongCode', subjectId: userId, studyId: null });
    throw new ApiError('invalid', 'That code is wrong, or has been used. Give the next one.');
  }
  await admit(app, actor, exchange, userId, { gaveCode: true });
  return {};
});
