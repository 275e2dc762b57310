import { agentsApi } from '@/lib/contracts/agents';
import { ApiError } from '@/lib/contracts/api-error';
import type { App } from '../app';
import { audit } from '../audit';
import type { Actor } from '../auth/actor';
import { bearerOf, newToken, unexpired } from '../auth/links';
import { requirePi, requireUser } from '../auth/permissions';
import { mayUseDemo } from '../auth/session';
import type { AgentToken } from '../db/generated/client';
import { requireRunManager } from '../leaderboard/permission';
import { defineUseCase } from '../use-case';

export const listAgentTokens = defineUseCase(agentsApi.tokens, async ({ prisma }, actor, { studyId }) => {
  await requirePi(prisma, actor, studyId);
  const rows = await prisma.agentToken.findMany({
    where: { release: { studyId }, revokedAt: null, expiresAt: { gt: new Date() } },
    orderBy: { createdAt: 'asc' },
  });
  return {
    tokens: rows.map((row) => ({
      ...row,
      expiresAt: row.expiresAt.toISOString(),
      lastUsedAt: row.lastUsedAt?.toISOString() ?? null,
    })),
  };
});

/** The tools give the answers away, so making a token is a look at them. */
export const createAgentToken = defineUseCase(
  agentsApi.createToken,
  ({ prisma }, actor, { studyId, days, ...chosen }) =>
    prisma.$transaction(async (tx) => {
      await requireRunManager(tx, actor, studyId);
      const { releaseId, mode } = chosen;
      if (!(await tx.release.count({ where: { id: releaseId, studyId, frozenAt: { not: null } } })))
        throw new ApiError('notFound', 'There is no such release.');
      const { token, stored } = newToken('dra1_', days);
      const { id } = await tx.agentToken.create({
        data: { ...chosen, ...stored, makerId: requireUser(actor).id },
      });
      await audit(tx, actor, {
        action: 'agentToken.create',
        subjectId: id,
        studyId,
        detail: { releaseId, mode, days },
      });
      return { id, token };
    }),
);

export const revokeAgentToken = defineUseCase(
  agentsApi.revokeToken,
  ({ prisma }, actor, { studyId, tokenId }) =>
    prisma.$transaction(async (tx) => {
      await requirePi(tx, actor, studyId);
      const { count } = await tx.agentToken.updateMany({
        where: { id: tokenId, release: { studyId }, revokedAt: null },
        data: { revokedAt: new Date() },
      });
      if (count > 0) await audit(tx, actor, { action: 'agentToken.revoke', subjectId: tokenId, studyId });
      return {};
    }),
);

/** A token lasts only while its maker is an active PI of the study. */
export async function requireAgentToken(app: App, actor: Actor, request: Request): Promise<AgentToken> {
  const { prisma } = app;
  const token = await prisma.agentToken.findFirst({
    where: { ...unexpired(bearerOf(request)), revokedAt: null },
    include: { release: { select: { studyId: true } } },
  });
  const maker =
    token &&
    (await prisma.member.findFirst({
      where: {
        studyId: token.release.studyId,
        userId: token.makerId,
        role: 'pi',
        user: { deactivatedAt: null },
      },
      include: { user: true },
    }));
  if (token && maker && (maker.user.kind === 'person' || mayUseDemo(app, actor))) return token;
  throw new ApiError(
    'signedOut',
    'Send a valid agent’s token as "Authorization: Bearer …". A PI makes one on the leaderboard.',
  );
}
