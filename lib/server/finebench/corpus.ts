import { Readable } from 'node:stream';
import { ApiError } from '@/lib/contracts/api-error';
import { fineBenchApi } from '@/lib/contracts/finebench';
import { releasedCaseSchema, type ReleasedItem } from '@/lib/contracts/release-format';
import { isScored } from '@/lib/domain/benchmarks/finebench/score-report';
import { corpusRow } from '@/lib/formats/finebench/question-rows';
import { audit } from '../audit';
import { requireUnblinded } from '../auth/permissions';
import { Pace } from '../curation/pace';
import type { Transaction } from '../db/transaction';
import { download } from '../download';
import { releaseName } from '../releases/amend';
import { defineUseCase } from '../use-case';
import { reportUnits } from './benchmark';
import { sourceReports } from './source-reports';

async function* linesOf(
  db: Transaction,
  releaseId: string,
  split: string | undefined,
): AsyncGenerator<Buffer> {
  const pace = new Pace();
  for (let after: string | undefined = ''; after !== undefined;) {
    const from: string = after;
    const rows = await pace.step(
      (limit) => db.$queryRaw<{ patient: string; caseId: string; case: unknown; items: ReleasedItem[] }[]>`
        SELECT patient, "caseId", "case", items FROM "ReleaseEntry"
        WHERE "releaseId" = ${releaseId} AND kind = 'finebench' AND patient > ${from}
        ORDER BY patient FETCH FIRST (${limit}::int) ROWS WITH TIES`,
    );
    const reports = Object.fromEntries(
      await sourceReports(
        db,
        rows.map(({ caseId }) => caseId),
      ),
    );
    const lines = rows.flatMap(({ caseId, case: stored, items }) => {
      const of = releasedCaseSchema.parse(stored);
      if (split !== undefined && of.split !== split) return [];
      const entry = {
        caseId,
        case: of,
        items: items.filter(({ isIncluded, model }) => isIncluded && model === null),
      };
      return reportUnits([entry], reports).flatMap(({ volume, reference: { report, questions } }) =>
        questions.filter(isScored).flatMap((asked) => {
          const { standing } = items.find(({ id }) => id === asked.id) ?? {};
          const origin = {
            item_id: asked.id,
            VolumeName: volume,
            split: of.split,
            synthetic: of.synthetic,
            standing,
          };
          return report ? `${JSON.stringify({ ...origin, ...corpusRow(asked, report) })}\n` : [];
        }),
      );
    });
    if (lines.length > 0) yield Buffer.from(lines.join(''));
    after = rows.at(-1)?.patient;
  }
}

export const exportCorpus = defineUseCase(
  fineBenchApi.corpus,
  async ({ prisma }, actor, { studyId, releaseId: id, split }) => {
    const { study } = await requireUnblinded(prisma, actor, studyId, 'answers');
    const release = await prisma.release.findFirst({ where: { id, studyId } });
    if (!release) throw new ApiError('notFound', 'There is no such release.');
    if (!release.frozenAt) throw new ApiError('conflict', 'This release is not frozen yet.');
    await audit(prisma, actor, {
      action: 'finebench.exportCorpus',
      subjectId: id,
      studyId,
      detail: { release: release.number },
    });
    const name = [study.name, releaseName(release), 'finebench-corpus', split].filter(Boolean).join('-');
    return download(Readable.from(linesOf(prisma, id, split)), `${name}.jsonl`, 'application/x-ndjson');
  },
);
