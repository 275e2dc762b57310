import { releasedCaseSchema, type ReleasedItem } from '@/lib/contracts/release-format';
import type { Expected } from '@/lib/domain/agents/trace';
import type { TumorDetail } from '@/lib/domain/benchmarks/tumorvqa/question';
import type { ContentOf } from '@/lib/domain/study/item';
import { questionIn } from '@/lib/formats/tumorvqa/released';
import type { Prisma } from '../db/generated/client';
import type { Transaction } from '../db/transaction';

export interface ReleasedQuestion {
  itemId: string;
  caseId: string;
  /** As the release's export names the scan, under pseudonyms. */
  imageId: string;
  content: ContentOf<'tumorvqa'>;
  answer: string | null;
  detail: TumorDetail;
}

/** The DeepTumorVQA questions of some of a release's cases. */
export async function releasedQuestions(
  db: Transaction,
  releaseId: string,
  where: Prisma.ReleaseEntryWhereInput,
): Promise<ReleasedQuestion[]> {
  const entries = await db.releaseEntry.findMany({
    where: { ...where, releaseId, kind: 'tumorvqa' },
    orderBy: { caseNumber: 'asc' },
  });
  return entries.flatMap(({ caseId, case: of, items }) =>
    (items as unknown as ReleasedItem[]).flatMap((item) => {
      const { id: itemId, content, isIncluded } = item;
      const question = isIncluded && questionIn(releasedCaseSchema.parse(of), item);
      return question && content.kind === 'tumorvqa' ? { ...question, itemId, caseId, content } : [];
    }),
  );
}

/**
 * The questions whose masks, scan or thresholds have changed since they were made. The tools measure what is there now,
 * so they would no longer lead to the released answers.
 */
export async function outdatedQuestions(db: Transaction, caseIds: string[]): Promise<Set<string>> {
  const rows = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Item" WHERE "caseId" = ANY(${caseIds}::text[]) AND kind = 'tumorvqa' AND validity <> 'current'`;
  return new Set(rows.map(({ id }) => id));
}

/** A reference trace holds only while the answer is the one that it led to. */
export const derivationOf = ({ answer, detail }: ReleasedQuestion): TumorDetail['derivation'] =>
  answer === detail.key.answer ? detail.derivation : null;

export const expectedOf = (question: ReleasedQuestion): Expected => ({
  tools: question.detail.requiresTools,
  calls: derivationOf(question)?.trace ?? null,
});
