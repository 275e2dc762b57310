import { readFileSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { ApiError } from '@/lib/contracts/api-error';
import { manifestSchema, RELEASE_FORMAT, type Manifest } from '@/lib/contracts/release-format';
import { releasesApi, type Release } from '@/lib/contracts/releases';
import { describeProtocol } from '@/lib/domain/study/describe-protocol';
import { queueTotals } from '../adjudication/queue';
import { protocolsOf } from '../adjudication/reviews';
import { audit } from '../audit';
import { requireUnblinded, requireUser } from '../auth/permissions';
import { lastCaseNumber } from '../curation/scope';
import { asJson, lockStudy, type Transaction } from '../db/transaction';
import { packageRoot } from '../package-root';
import { ORDINARY_READ } from '../studies/protocols';
import { defineUseCase } from '../use-case';
import { GATHERING } from './gather';

export const listReleases = defineUseCase(releasesApi.list, async ({ prisma }, actor, { studyId }) => {
  await requireUnblinded(prisma, actor, studyId);
  const rows = await prisma.release.findMany({
    where: { studyId },
    include: { author: true },
    orderBy: { number: 'desc' },
  });
  const hasScans =
    (await prisma.scan.findFirst({ where: { patient: { studyId } }, select: { id: true } })) !== null;
  return {
    releases: rows.map((row): Release => {
      const {
        counts,
        lastCase,
        hasSyntheticCases,
        people,
        amendments = [],
      } = manifestSchema.parse(row.manifest);
      return {
        ...row,
        author: row.author.name,
        state: row.frozenAt ? 'frozen' : row.failedAt ? 'failed' : 'gathering',
        fraction: row.passed / Math.max(1, lastCase),
        frozenAt: row.frozenAt?.toISOString() ?? null,
        counts,
        hasScans,
        amendments,
        isSynthetic: hasSyntheticCases || Object.values(people).some(({ simulated }) => simulated),
      };
    }),
    casesToAdjudicate: (await queueTotals(prisma, studyId)).open,
    readsToCome: await prisma.assignment.count({
      where: { ...ORDINARY_READ, protocol: { studyId }, submittedAt: null },
    }),
  };
});

async function emptyManifest(tx: Transaction, study: { id: string; name: string }): Promise<Manifest> {
  const lastCase = await lastCaseNumber(tx, { studyId: study.id, annotatorId: null });
  if (lastCase === 0)
    throw new ApiError('conflict', 'This study has no cases to release. Import some first.');
  const protocols = (await protocolsOf(tx, study.id))
    .reverse()
    .map(({ version, createdAt, note, protocol, design, flow }) => ({
      version,
      frozenAt: createdAt.toISOString(),
      note,
      description: describeProtocol(protocol, design, flow).join(' '),
      protocol,
      design,
      flow,
    }));
  const { version } = z
    .object({ version: z.string() })
    .parse(JSON.parse(readFileSync(path.join(packageRoot, 'package.json'), 'utf8')));
  return {
    study: study.name,
    madeWith: version,
    lastCase,
    protocols,
    people: {},
    hasSyntheticCases: false,
    counts: {},
  };
}

export const createRelease = defineUseCase(
  releasesApi.create,
  async (app, actor, { studyId, name, withUnreviewed }) => {
    const { id } = await app.prisma.$transaction(async (tx) => {
      const { study } = await requireUnblinded(tx, actor, studyId);
      await lockStudy(tx, studyId);
      if (await tx.release.findFirst({ where: { studyId, ...GATHERING }, select: { id: true } }))
        throw new ApiError('conflict', 'A release is still being gathered. Wait for it, or cancel it.');
      const number =
        ((await tx.release.aggregate({ where: { studyId }, _max: { number: true } }))._max.number ?? 0) + 1;
      const manifest = asJson(await emptyManifest(tx, study));
      const release = await tx.release.create({
        data: {
          studyId,
          number,
          name,
          withUnreviewed,
          authorId: requireUser(actor).id,
          format: RELEASE_FORMAT,
          manifest,
        },
      });
      await audit(tx, actor, {
        action: 'release.start',
        subjectId: release.id,
        studyId,
        detail: { release: number },
      });
      return release;
    });
    await app.jobs.enqueue('release', id);
    return { releaseId: id };
  },
);

export const discardRelease = defineUseCase(releasesApi.discard, (app, actor, { studyId, releaseId: id }) =>
  app.prisma.$transaction(async (tx) => {
    await requireUnblinded(tx, actor, studyId);
    const { count } = await tx.release.deleteMany({ where: { id, studyId, frozenAt: null } });
    if (count === 0)
      throw new ApiError('conflict', 'This release is frozen, and stays. Make a new one in its place.');
    await audit(tx, actor, { action: 'release.discard', subjectId: id, studyId });
    return {};
  }),
);
