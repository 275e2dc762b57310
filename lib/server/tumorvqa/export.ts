import { Readable } from 'node:stream';
import { tumorApi } from '@/lib/contracts/tumorvqa';
import { questionIn } from '@/lib/formats/tumorvqa/released';
import { shareGptRecord } from '@/lib/formats/tumorvqa/share-gpt';
import { questionRecord, type QuestionToWrite } from '@/lib/formats/tumorvqa/write-questions';
import { audit } from '../audit';
import type { Actor } from '../auth/actor';
import { requireReadsLocked, requireUnblinded } from '../auth/permissions';
import { caseItems } from '../curation/case-items';
import type { Transaction } from '../db/transaction';
import { download } from '../download';
import { releasedCases, withSourceNames } from '../releases/released-cases';
import { defineUseCase } from '../use-case';
import { overCases } from './overview';

async function exportLines(
  db: Transaction,
  actor: Actor,
  { studyId, names }: { studyId: string; names: 'pseudonyms' | 'source' },
  what: 'questions' | 'traces',
  recordOf: (question: QuestionToWrite) => object | null,
): Promise<Response> {
  const { study } = await requireUnblinded(db, actor, studyId, 'answers');
  if (names === 'source') await requireReadsLocked(db, actor, studyId, 'identities');
  await audit(db, actor, { action: 'tumorvqa.export', subjectId: studyId, studyId, detail: { what, names } });

  async function linesOf(caseIds: string[]): Promise<string> {
    const stored = await releasedCases(db, caseIds);
    const named = names === 'source' ? await withSourceNames(db, [...stored.values()]) : [...stored.values()];
    const cases = new Map([...stored.keys()].map((id, place) => [id, named[place]]));
    const lines = (await caseItems(db, caseIds)).map(
      ({ caseId, versions: [newest], detail, validity, curation }) => {
        const of = cases.get(caseId);
        const question =
          of && validity === 'current' && curation !== 'rejected' && questionIn(of, { ...newest, detail });
        const record = question && recordOf(question);
        return record ? `${JSON.stringify({ ...record, split: of.split, synthetic: of.synthetic })}\n` : '';
      },
    );
    return lines.join('');
  }
  return download(
    Readable.from(overCases(db, studyId, linesOf), { objectMode: false }),
    `${study.name}-tumorvqa-${what}.jsonl`,
    'application/x-ndjson',
  );
}

export const exportTumorQuestions = defineUseCase(tumorApi.exportQuestions, ({ prisma }, actor, input) =>
  exportLines(prisma, actor, input, 'questions', questionRecord),
);

export const exportTumorTraces = defineUseCase(tumorApi.exportTraces, ({ prisma }, actor, input) =>
  exportLines(prisma, actor, input, 'traces', (question) => shareGptRecord(question, input.form)),
);
