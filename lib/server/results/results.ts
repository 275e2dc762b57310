import { protocolSchema } from '@/lib/contracts/protocol';
import { resultsApi, type Results, type RubricResult } from '@/lib/contracts/results';
import { agreement } from '@/lib/domain/agreement/agreement';
import { nearCeiling } from '@/lib/domain/agreement/ceiling';
import type { RatingRow } from '@/lib/domain/agreement/statistic';
import { LIKERT_VALUES, type RubricItem } from '@/lib/domain/benchmarks/delta/rubric';
import { requirePi } from '../auth/permissions';
import { defineUseCase } from '../use-case';
import { casesWithheldFrom, studyReads, type Read } from './study-reads';

function progressOf(reads: Read[]): Results['readers'] {
  const readers = new Map<string, Results['readers'][number]>();
  for (const { reader, role, state, aided, savedAt } of reads) {
    const key = `${reader.id} ${role}`;
    const tally = readers.get(key) ?? {
      ...reader,
      role,
      assigned: 0,
      started: 0,
      submitted: 0,
      aided: 0,
      savedAt: null,
    };
    tally.assigned++;
    if (state !== 'new') tally[state]++;
    if (state === 'submitted' && aided) tally.aided++;
    if (savedAt && savedAt.toISOString() > (tally.savedAt ?? '')) tally.savedAt = savedAt.toISOString();
    readers.set(key, tally);
  }
  return [...readers.values()];
}

function rubricResult(item: RubricItem, reads: Read[]): RubricResult {
  const rows = reads.flatMap(({ reader, patient, responses }) =>
    responses.flatMap(({ itemVersionId, value }): RatingRow[] =>
      'ratings' in value && item.key in value.ratings
        ? [
            {
              unit: itemVersionId,
              rater: reader.id,
              cluster: patient,
              value: Number(value.ratings[item.key]),
            },
          ]
        : [],
    ),
  );
  const categories = item.scale === 'likert' ? LIKERT_VALUES : [0, 1];
  return {
    item,
    distributions: [...new Set(rows.map(({ rater }) => rater))].map((readerId) => ({
      readerId,
      counts: categories.map(
        (category) => rows.filter((row) => row.rater === readerId && row.value === category).length,
      ),
    })),
    agreement: agreement(rows, { scale: item.scale === 'likert' ? 'ordinal' : 'nominal', categories }),
    nearCeiling: nearCeiling(rows),
  };
}

/** Progress counts every read. Ratings count only once their read is submitted. */
export const getResults = defineUseCase(resultsApi.results, async (app, actor, { studyId }) => {
  await requirePi(app.prisma, actor, studyId);
  const withheld = await casesWithheldFrom(app.prisma, actor, studyId);
  const reads = await studyReads(app.prisma, studyId, { kinds: ['report', 'events'] });
  const counted = reads.filter((read) => read.state === 'submitted' && !withheld.has(read.caseId));
  const protocol = await app.prisma.protocol.findFirstOrThrow({
    where: { studyId },
    orderBy: { version: 'desc' },
  });
  return {
    readers: progressOf(reads),
    rubric: protocolSchema.parse(protocol.content).rubric.map((item) => rubricResult(item, counted)),
    withheldCases: withheld.size,
  };
});
