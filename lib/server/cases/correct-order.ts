import { ApiError } from '@/lib/contracts/api-error';
import { itemContentSchema } from '@/lib/contracts/items';
import { patientsApi } from '@/lib/contracts/patients';
import type { Timepoint } from '@/lib/domain/imaging/volume';
import { isQuestion } from '@/lib/domain/study/item';
import { audit } from '../audit';
import { refuseDemo, requirePi } from '../auth/permissions';
import { Prisma, type Case } from '../db/generated/client';
import { asJson, lockStudy, type Transaction } from '../db/transaction';
import { UNDER_WAY } from '../text/run-job';
import { defineUseCase } from '../use-case';
import { importKeyOf } from './add-case-text';
import { caseLabel } from './case-facts';

const OTHER: Record<Timepoint, Timepoint> = { baseline: 'followup', followup: 'baseline' };

type Dated = { date: string | null } | null;

/** Whether a person, and not the dates, said which exam came first. */
export const isOrderedByHand = (baseline: Dated, followup: Dated): boolean =>
  baseline !== null &&
  followup !== null &&
  (!baseline.date || !followup.date || baseline.date === followup.date);

const importedItemsOf = async (tx: Transaction, caseId: string) =>
  (await tx.item.findMany({ where: { caseId }, include: { versions: true } })).map((item) => ({
    ...item,
    content: itemContentSchema.parse(item.versions[0].content),
  }));

/** Whatever was judged or made from the case in its old order would silently come to mean the opposite. */
async function refuseUsed(tx: Transaction, found: Case): Promise<void> {
  const caseId = found.id;
  const items = await importedItemsOf(tx, caseId);
  const isMade = items.some(
    ({ importKey, content, source, versions }) =>
      versions.length > 1 || importKey !== importKeyOf({ content, source: source ?? undefined }),
  );
  const uses: [number | boolean, string][] = [
    [
      await tx.assignment.count({ where: { caseId, purpose: { not: 'preview' }, openedAt: { not: null } } }),
      'a reader has opened it',
    ],
    [await tx.decision.count({ where: { item: { caseId } } }), 'its items have decisions'],
    [await tx.goldCase.count({ where: { caseId } }), 'it has gold answers'],
    [await tx.releaseEntry.count({ where: { caseId } }), 'it is in a release'],
    [await tx.prediction.count({ where: { caseId } }), 'a model has made predictions for it'],
    [await tx.crossCheck.count({ where: { caseId } }), 'it has been cross-checked'],
    [
      isMade || (await tx.itemOrigin.count({ where: { caseId } })),
      'reports, events or questions have been made from it',
    ],
  ];
  if (await tx.textUnit.count({ where: { caseId, state: 'pending', job: { state: UNDER_WAY } } }))
    throw new ApiError('conflict', `A job is working on ${caseLabel(found)}. Cancel it first.`);
  const use = uses.find(([applies]) => applies);
  if (use) throw new ApiError('conflict', `${caseLabel(found)} can no longer be turned round: ${use[1]}.`);
}

async function moveText(tx: Transaction, caseId: string): Promise<void> {
  const reports = await tx.sourceReport.findMany({ where: { caseId } });
  await tx.sourceReport.deleteMany({ where: { caseId } });
  await tx.reportFacts.deleteMany({ where: { caseId } });
  await tx.sourceReport.createMany({
    data: reports.map((report) => ({ ...report, timepoint: OTHER[report.timepoint] })),
  });
  const questions = (await importedItemsOf(tx, caseId)).flatMap(({ id, content }) =>
    isQuestion(content) ? [{ id, content: { ...content, timepoint: OTHER[content.timepoint] } }] : [],
  );
  // The same question may be asked of both scans, and their keys would meet halfway.
  await tx.item.updateMany({
    where: { id: { in: questions.map(({ id }) => id) } },
    data: { importKey: null },
  });
  for (const { id, content } of questions) {
    await tx.item.update({ where: { id }, data: { importKey: importKeyOf({ content }) } });
    await tx.itemVersion.updateMany({ where: { itemId: id }, data: { content: asJson(content) } });
  }
}

/** Two exams change places, and each of the patient's cases that now runs backwards is turned round. */
export const correctOrder = defineUseCase(
  patientsApi.order,
  async (app, actor, { studyId, caseId, baselineExamId, moveText: withText }) => {
    refuseDemo(await requirePi(app.prisma, actor, studyId));
    const turned = await app.prisma.$transaction(async (tx) => {
      await lockStudy(tx, studyId);
      const cases = await tx.case.findMany({
        where: { studyId, patient: { cases: { some: { id: caseId } } } },
        include: { baselineExam: true, followupExam: true },
      });
      const { baselineExam: first, followupExam: second } = cases.find(({ id }) => id === caseId) ?? {};
      if (first?.id === baselineExamId) return [];
      if (!first || second?.id !== baselineExamId)
        throw new ApiError('invalid', 'The study has no such case with that exam.');
      const places = new Map([
        [first.id, Math.max(first.position, second.position)],
        [second.id, Math.min(first.position, second.position)],
      ]);
      const placeOf = (exam: typeof first): number => places.get(exam.id) ?? exam.position;
      const backwards = cases.filter(
        ({ baselineExam: from, followupExam: to }) => from && to && placeOf(from) > placeOf(to),
      );
      for (const found of backwards) {
        if (!isOrderedByHand(found.baselineExam, found.followupExam))
          throw new ApiError('conflict', `The dates of ${caseLabel(found)} give its order.`);
        if (
          cases.some(
            (it) => it.baselineExamId === found.followupExamId && it.followupExamId === found.baselineExamId,
          )
        )
          throw new ApiError('conflict', `The study already has ${caseLabel(found)} in the other order.`);
        await refuseUsed(tx, found);
        await tx.case.update({
          where: { id: found.id },
          data: {
            baselineExamId: found.followupExamId,
            followupExamId: found.baselineExamId,
            baselineId: found.followupId,
            followupId: found.baselineId,
            registrationHash: null,
            registrationQuality: Prisma.DbNull,
          },
        });
        if (withText) await moveText(tx, found.id);
        const detail = { text: withText ? 'moved' : 'kept' };
        await audit(tx, actor, { action: 'case.turnRound', subjectId: found.id, studyId, detail });
      }
      for (const [id, position] of places) await tx.exam.update({ where: { id }, data: { position } });
      return backwards;
    });
    for (const { id } of turned) await app.jobs.enqueue('register', id);
    return { cases: turned.map(caseLabel) };
  },
);
