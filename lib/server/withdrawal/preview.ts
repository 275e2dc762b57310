import { ApiError } from '@/lib/contracts/api-error';
import { withdrawalsApi, type WithdrawalPreview } from '@/lib/contracts/withdrawals';
import type { Actor } from '../auth/actor';
import { requirePi } from '../auth/permissions';
import type { Transaction } from '../db/transaction';
import { defineUseCase } from '../use-case';
import { countPatient } from './counts';
import { UNFINISHED_IMPORT } from './traces';

export const noSuchPatient = (): ApiError => new ApiError('notFound', 'This study has no such patient.');

async function sameScans(
  db: Transaction,
  actor: Actor,
  patientId: string,
): Promise<WithdrawalPreview['sameScans']> {
  const own = await db.scan.findMany({
    where: { patientId },
    select: { manifestHash: true, pixelsHash: true },
  });
  const alike = [
    { manifestHash: { in: own.map(({ manifestHash }) => manifestHash) } },
    { pixelsHash: { in: own.flatMap(({ pixelsHash }) => pixelsHash ?? []) } },
  ];
  const others = await db.patient.findMany({
    where: { id: { not: patientId }, scans: { some: { OR: alike } } },
    include: { study: { include: { members: { where: { userId: actor.user?.id ?? '', role: 'pi' } } } } },
    orderBy: [{ study: { name: 'asc' } }, { number: 'asc' }],
  });
  return others.map(({ study, pseudonym }) =>
    actor.isOperator || study.members.length > 0 ? { study: study.name, pseudonym } : null,
  );
}

export const previewWithdrawal = defineUseCase(
  withdrawalsApi.preview,
  async ({ prisma }, actor, { studyId, pseudonym }) => {
    await requirePi(prisma, actor, studyId);
    const patient = await prisma.patient.findUnique({
      where: { studyId_pseudonym: { studyId, pseudonym } },
      include: { cases: { select: { id: true, number: true }, orderBy: { number: 'asc' } } },
    });
    if (!patient) throw noSuchPatient();
    const patientId = patient.id;
    const ofCases = { caseId: { in: patient.cases.map(({ id }) => id) } };
    const releases = await prisma.release.findMany({
      where: { studyId, frozenAt: { not: null }, entries: { some: ofCases } },
      select: { number: true },
      orderBy: { number: 'asc' },
    });
    return {
      ...(await countPatient(prisma, studyId, patientId)),
      caseNumbers: patient.cases.map(({ number }) => number),
      maskSets: await prisma.maskSet.count({ where: { scan: { patientId } } }),
      sourceReports: await prisma.sourceReport.count({ where: ofCases }),
      clinicalNotes: await prisma.clinicalNote.count({ where: { patientId } }),
      items: await prisma.item.count({ where: ofCases }),
      unfinishedReads: await prisma.assignment.count({
        where: { ...ofCases, purpose: { not: 'preview' }, startedAt: { not: null }, submittedAt: null },
      }),
      decisions: await prisma.decision.count({ where: { item: ofCases, revision: 1 } }),
      releases: releases.map(({ number }) => number),
      runs: await prisma.run.count({
        where: { studyId, benchmark: { not: null }, predictions: { some: ofCases } },
      }),
      sameScans: await sameScans(prisma, actor, patientId),
      unfinishedImports: await prisma.import.count({ where: { studyId, ...UNFINISHED_IMPORT } }),
    };
  },
);
