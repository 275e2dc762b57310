import { userSchema, type User } from '@/lib/contracts/accounts';
import { ApiError } from '@/lib/contracts/api-error';
import { tokensApi } from '@/lib/contracts/tokens';
import type { App } from '../app';
import { audit } from '../audit';
import { requirePerson } from '../people/accounts';
import { defineUseCase } from '../use-case';
import type { TokenScope } from './actor';
import { newToken, unexpired } from './links';
import { requireFreshSignIn } from './live-session';
import { requireStudy } from './permissions';

export const API_TOKEN_PREFIX = 'drt1_';
const NOTE_USE_EVERY_MS = 60_000;

export const listApiTokens = defineUseCase(tokensApi.list, async ({ prisma }, actor) => {
  const rows = await prisma.apiToken.findMany({
    where: { userId: requirePerson(actor).id, expiresAt: { gt: new Date() } },
    orderBy: { createdAt: 'asc' },
  });
  return {
    tokens: rows.map((row) => ({
      ...row,
      createdAt: row.createdAt.toISOString(),
      expiresAt: row.expiresAt.toISOString(),
      lastUsedAt: row.lastUsedAt?.toISOString() ?? null,
    })),
  };
});

export const createApiToken = defineUseCase(tokensApi.create, ({ prisma }, actor, { days, ...chosen }) =>
  prisma.$transaction(async (tx) => {
    const userId = requireFreshSignIn(actor).id;
    const { access, studyId } = chosen;
    if (studyId) await requireStudy(tx, actor, studyId);
    const { token, stored } = newToken(API_TOKEN_PREFIX, days);
    const { id } = await tx.apiToken.create({ data: { ...chosen, ...stored, userId } });
    await audit(tx, actor, { action: 'apiToken.create', subjectId: id, studyId, detail: { access, days } });
    return { id, token, expiresAt: stored.expiresAt.toISOString() };
  }),
);

export const revokeApiToken = defineUseCase(tokensApi.revoke, ({ prisma }, actor, { tokenId: id }) =>
  prisma.$transaction(async (tx) => {
    const where = { id, userId: requirePerson(actor).id };
    const token = await tx.apiToken.findFirst({ where });
    if (!token) throw new ApiError('notFound', 'You have no such token.');
    await tx.apiToken.deleteMany({ where });
    await audit(tx, actor, { action: 'apiToken.revoke', subjectId: id, studyId: token.studyId });
    return {};
  }),
);

/** A token stands for its owner, whose roles are checked again on each use. */
export async function holderOf({ prisma }: App, bearer: string): Promise<{ user: User; token: TokenScope }> {
  const found = await prisma.apiToken.findFirst({
    where: { ...unexpired(bearer), user: { deactivatedAt: null } },
    include: { user: true },
  });
  if (!found) {
    throw new ApiError(
      'signedOut',
      'This token is wrong, has expired or was revoked. To make another, click your name in DeltaRead.',
    );
  }
  const { id, access, studyId, lastUsedAt } = found;
  if (Date.now() - Number(lastUsedAt) > NOTE_USE_EVERY_MS)
    await prisma.apiToken.updateMany({ where: { id }, data: { lastUsedAt: new Date() } });
  return { user: userSchema.parse(found.user), token: { id, access, studyId } };
}
