import { ApiError } from '@/lib/contracts/api-error';
import { registrationQualitySchema } from '@/lib/contracts/imaging';
import { CASES_PER_PAGE, resultsApi, type CaseReads, type CaseSummary } from '@/lib/contracts/results';
import { ITEM_KIND_LABELS } from '@/lib/domain/study/item';
import { describeField, responseFields } from '@/lib/domain/study/response-fields';
import { requirePi } from '../auth/permissions';
import { caseLabel, intervalDays } from '../cases/case-facts';
import { defineUseCase } from '../use-case';
import { casesWithheldFrom, studyReads, type Read } from './study-reads';

export const listCases = defineUseCase(resultsApi.cases, async (app, actor, { studyId, page }) => {
  await requirePi(app.prisma, actor, studyId);
  const cases = await app.prisma.case.findMany({
    where: { studyId },
    include: {
      patient: { include: { key: true } },
      baseline: true,
      followup: true,
      assignments: { select: { submittedAt: true } },
      _count: { select: { items: true } },
    },
    orderBy: { number: 'asc' },
    skip: (page - 1) * CASES_PER_PAGE,
    take: CASES_PER_PAGE,
  });
  const summaries = cases.map((shown): CaseSummary => {
    const scans = [shown.baseline, shown.followup].filter(Boolean).length;
    const unregistered = scans === 2 ? 'pending' : 'none';
    return {
      id: shown.id,
      label: caseLabel(shown),
      patient: shown.patient.pseudonym,
      sourceId: shown.patient.key?.sourceId ?? null,
      synthetic: shown.synthetic,
      intervalDays: intervalDays(shown),
      scans,
      registration: shown.registrationHash
        ? registrationQualitySchema.parse(shown.registrationQuality).grade
        : unregistered,
      items: shown._count.items,
      assigned: shown.assignments.length,
      submitted: shown.assignments.filter(({ submittedAt }) => submittedAt).length,
    };
  });
  return { cases: summaries, total: await app.prisma.case.count({ where: { studyId } }) };
});

function linesOf(reads: Read[]): CaseReads['lines'] {
  const byItem = new Map<string, Map<string, CaseReads['lines'][number]>>();
  for (const read of reads) {
    for (const { itemVersionId, content, value, referenceAnswer } of read.responses) {
      const lines = byItem.get(itemVersionId) ?? new Map<string, CaseReads['lines'][number]>();
      byItem.set(itemVersionId, lines);
      for (const field of responseFields(content, read.protocol.rubric, value)) {
        const prompt = field.shownType ? `${field.shownType}: ${field.shown}` : field.shown || 'Added events';
        // An event's verdict has a line of its own; all that is said about one question shares one.
        const key = field.shownType ? field.field : prompt;
        const line = lines.get(key) ?? {
          section: ITEM_KIND_LABELS[content.kind],
          prompt,
          referenceAnswer,
          answers: {},
        };
        line.answers[read.id] = [line.answers[read.id], describeField(field)].filter(Boolean).join('\n');
        lines.set(key, line);
      }
    }
  }
  const sections = Object.values(ITEM_KIND_LABELS);
  return [...byItem.values()]
    .flatMap((lines) => [...lines.values()])
    .sort((a, b) => sections.indexOf(a.section) - sections.indexOf(b.section));
}

export const getCaseReads = defineUseCase(resultsApi.caseReads, async (app, actor, { studyId, caseId }) => {
  await requirePi(app.prisma, actor, studyId);
  const found = await app.prisma.case.findFirst({ where: { id: caseId, studyId } });
  if (!found) throw new ApiError('notFound', 'This study has no such case.');
  if ((await casesWithheldFrom(app.prisma, actor, studyId)).has(caseId)) {
    throw new ApiError('forbidden', 'You are a reader of this case. Submit your own read to see the others.');
  }
  const reads = await studyReads(app.prisma, studyId, { caseId });
  return { label: caseLabel(found), reads, lines: linesOf(reads) };
});
