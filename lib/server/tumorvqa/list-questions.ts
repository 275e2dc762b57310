import { tumorApi } from '@/lib/contracts/tumorvqa';
import { correctLetters } from '@/lib/domain/benchmarks/tumorvqa/answer';
import { bySubtypeOrder } from '@/lib/domain/benchmarks/tumorvqa/subtypes';
import { requireUnblinded } from '../auth/permissions';
import { caseItems, checkedQuestions } from '../curation/case-items';
import type { Prisma } from '../db/generated/client';
import { defineUseCase } from '../use-case';

export const listTumorQuestions = defineUseCase(tumorApi.questions, async ({ prisma }, actor, input) => {
  const { studyId, from, show, subtype } = input;
  await requireUnblinded(prisma, actor, studyId, 'answers');
  const matching: Prisma.ItemWhereInput = {
    kind: 'tumorvqa',
    validity: show === 'stale' ? 'stale' : { not: 'retired' },
    ...(show === 'flagged' && { flags: { isEmpty: false } }),
    ...(subtype && { versions: { some: { content: { path: ['subtype'], equals: subtype } } } }),
  };
  const nearest = (
    number: Prisma.IntFilter,
    order: Prisma.SortOrder,
  ): Promise<{ id: string; number: number } | null> =>
    prisma.case.findFirst({
      where: { studyId, number, items: { some: matching } },
      orderBy: { number: order },
      select: { id: true, number: true },
    });
  const found = (await nearest({ gte: from }, 'asc')) ?? (await nearest({ lt: from }, 'desc'));
  if (!found) return { case: null, previous: null, next: null, questions: [] };
  const ids = await prisma.item.findMany({ where: { caseId: found.id, ...matching }, select: { id: true } });
  const wanted = new Set(ids.map(({ id }) => id));
  const questions = checkedQuestions(await caseItems(prisma, [found.id])).flatMap(({ item, flags }) => {
    const { id, detail, curation } = item;
    const [{ content, answer }] = item.versions;
    if (!wanted.has(id) || content.kind !== 'tumorvqa' || detail?.kind !== 'tumorvqa') return [];
    const derivation = answer === detail.key.answer ? detail.derivation : null;
    return {
      id,
      content,
      answer,
      letters: correctLetters(content, answer, detail.key),
      derivation,
      curation,
      flags,
    };
  });
  return {
    case: found,
    previous: (await nearest({ lt: found.number }, 'desc'))?.number ?? null,
    next: (await nearest({ gt: found.number }, 'asc'))?.number ?? null,
    questions: questions.sort((a, b) => bySubtypeOrder(a.content.subtype, b.content.subtype)),
  };
});
