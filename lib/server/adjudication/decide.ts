import { adjudicationApi, type Dispute } from '@/lib/contracts/adjudication';
import { ApiError } from '@/lib/contracts/api-error';
import { basisOf } from '@/lib/domain/adjudication/outcome';
import { closestSentence } from '@/lib/domain/curation/support';
import { isQuestion } from '@/lib/domain/study/item';
import { responseFault, toDo } from '@/lib/domain/study/response-checks';
import { READER_ROLES } from '@/lib/domain/study/roles';
import { audit } from '../audit';
import { requireReadsLocked } from '../auth/permissions';
import { checkedQuestions } from '../curation/case-items';
import { asJson } from '../db/transaction';
import { flagOf } from '../reading/flags';
import { sha256 } from '../storage/blob-store';
import { ORDINARY_READ } from '../studies/protocols';
import { lockReads } from '../studies/unblinding';
import { defineUseCase } from '../use-case';
import { requireAdjudicator } from './permission';
import { nextOpenCase } from './queue';
import { reviewItems, type Review } from './reviews';
import { lockCases, queuedState, settleCases } from './settle';

const seenOf = ({ reads, revision }: Review): string => sha256(`${basisOf(reads).join()} ${revision}`);

/** Each role's readers are lettered from A. */
function labelOf(assignment: { role: string }, all: { role: string }[]): string {
  const place = all.filter(({ role }) => role === assignment.role).indexOf(assignment);
  return `${assignment.role === 'annotator' ? 'Annotator' : 'Reader'} ${place < 26 ? String.fromCharCode(65 + place) : place + 1}`;
}

export const getAdjudicatedCase = defineUseCase(
  adjudicationApi.case,
  async ({ prisma }, actor, { studyId, caseId }) => {
    const adjudicator = await requireAdjudicator(prisma, actor, studyId, caseId);
    const { number, sourceReports, assignments } = await prisma.case.findUniqueOrThrow({
      where: { id: caseId },
      include: {
        sourceReports: true,
        assignments: { where: { ...ORDINARY_READ, submittedAt: { not: null } }, include: { reader: true } },
      },
    });
    // The ids are random, so the order differs from case to case.
    assignments.sort((a, b) => (a.id < b.id ? -1 : 1));
    const readers = new Map(
      assignments.map((each) => [
        each.id,
        { label: labelOf(each, assignments), isSimulated: each.reader.kind === 'simulated' },
      ]),
    );
    const reviewed = await reviewItems(prisma, studyId, [caseId]);
    const flags = new Map(
      checkedQuestions(reviewed).map(({ item, flags }) => [item.id, flags.map(({ reason }) => reason)]),
    );
    const items = reviewed.flatMap((item) =>
      READER_ROLES.flatMap((role): Dispute[] => {
        const review = item[role];
        const state = queuedState(item, role);
        if (!state) return [];
        const { judged, decision } = review;
        const { content, referenceAnswer } = judged;
        const report =
          isQuestion(content) && sourceReports.find(({ timepoint }) => timepoint === content.timepoint);
        return [
          {
            ...judged,
            itemId: item.id,
            state,
            support: item.support,
            guessedSupport:
              report && !item.support ? closestSentence(report, content.question, referenceAnswer) : null,
            flags: role === 'annotator' ? (flags.get(item.id) ?? []) : [],
            reads: review.reads
              .flatMap(({ assignmentId, value, aided }) => {
                const reader = readers.get(assignmentId);
                return reader ? [{ ...reader, value, isAided: aided }] : [];
              })
              .sort((a, b) => a.label.localeCompare(b.label, 'en', { numeric: true })),
            decision: decision && { ...decision, at: decision.createdAt.toISOString() },
            seen: seenOf(review),
          },
        ];
      }),
    );
    if (items.some(({ referenceAnswer }) => referenceAnswer !== null))
      await requireReadsLocked(prisma, actor, studyId, 'answers');
    return {
      caseNumber: number,
      items,
      flags: assignments.flatMap((assignment) => {
        const flag = flagOf(assignment);
        return flag ? [{ ...flag, label: labelOf(assignment, assignments) }] : [];
      }),
      nextCaseId: await nextOpenCase(prisma, adjudicator, studyId, number),
    };
  },
);

export const decide = defineUseCase(
  adjudicationApi.decide,
  (app, actor, { studyId, caseId, itemId, role, seen, value, note }) =>
    app.prisma.$transaction(async (tx) => {
      const { userId } = await requireAdjudicator(tx, actor, studyId, caseId);
      await lockReads(tx, { caseId, role, ...ORDINARY_READ });
      await lockCases(tx, [caseId]);
      const item = (await reviewItems(tx, studyId, [caseId])).find(({ id }) => id === itemId);
      if (!item) throw new ApiError('notFound', 'This case has no such item.');
      const review = item[role];
      if (seen !== seenOf(review) || !queuedState(item, role))
        throw new ApiError(
          'conflict',
          'A read or a decision of this item has changed since you opened it. Look it over, then decide again.',
        );
      if (value.kind === 'curation' && (value.verdict === 'escalated' || value.bulk))
        throw new ApiError('invalid', 'Accept, edit or reject the question.');
      const fault = responseFault(review.judged, value);
      if (fault) throw new ApiError('invalid', fault);
      const left = toDo(review.judged, value);
      if (left.length > 0)
        throw new ApiError('invalid', `This decision is not finished: ${left.join('; ')}.`);

      const revision = review.revision + 1;
      await tx.decision.create({
        data: {
          itemId,
          role,
          revision,
          value: asJson(value),
          basis: basisOf(review.reads),
          note,
          deciderId: userId,
        },
      });
      await settleCases(tx, [caseId]);
      const detail = { kind: review.judged.content.kind, item: itemId, revision };
      await audit(tx, actor, { action: 'item.decide', subjectId: caseId, studyId, detail });
      return { revision };
    }),
);
