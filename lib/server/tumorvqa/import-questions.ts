import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import { isDeepStrictEqual } from 'node:util';
import type { z } from 'zod';
import {
  MAX_QUESTIONS_BYTES,
  tumorApi,
  type importLineSchema,
  type TumorImportOutcome,
} from '@/lib/contracts/tumorvqa';
import { Roster } from '@/lib/domain/cohort/roster';
import type { FileQuestion } from '@/lib/formats/tumorvqa/read-questions';
import { audit } from '../audit';
import { requirePi } from '../auth/permissions';
import { createItems, type ItemToCreate } from '../curation/create-items';
import { lockStudy, type Transaction } from '../db/transaction';
import { bodyOf } from '../http/body';
import { knownPatients } from '../imports/cohort/known-patients';
import { logFailure } from '../log';
import { assignCases } from '../studies/assign';
import { defineUseCase } from '../use-case';
import { placeImage, type Placed } from './place-image';

const MOST_NOTES = 20;
const IMPORTED = 'tumorvqa:qid:';

type Counts = Pick<TumorImportOutcome, 'added' | 'known' | 'differing' | 'flagged'>;

/** A question that the case has, by its id, is left as it is. */
async function addToCase(
  tx: Transaction,
  { caseId, timepoint }: Exclude<Placed, { reason: string }>,
  questions: FileQuestion[],
): Promise<Counts> {
  const stored = await tx.item.findMany({
    where: { caseId, kind: 'tumorvqa', validity: { not: 'retired' } },
    select: { detail: true, versions: { where: { version: 1 }, include: { reference: true } } },
  });
  const wordings = new Map<unknown, unknown[]>(
    stored.map(({ detail, versions: [first] }) => [
      (detail as { qid?: string } | null)?.qid,
      [first.content, first.reference?.answer ?? null],
    ]),
  );
  const counts = { known: 0, differing: 0 };
  const added: (ItemToCreate & { importKey: string })[] = [];
  for (const { content: asked, answer, detail } of questions) {
    const content = { kind: 'tumorvqa' as const, timepoint, ...asked };
    const before = wordings.get(detail.qid);
    if (before) counts[isDeepStrictEqual(before, [content, answer]) ? 'known' : 'differing']++;
    else {
      const support = detail.derivation?.reasoning;
      added.push({
        caseId,
        importKey: IMPORTED + detail.qid,
        content,
        referenceAnswer: answer,
        support,
        detail,
      });
      wordings.set(detail.qid, [content, answer]);
    }
  }
  await createItems(tx, added);
  const importKey = { in: added.map((item) => item.importKey) };
  const flagged = await tx.item.count({ where: { caseId, importKey, flags: { isEmpty: false } } });
  return { ...counts, added: added.length, flagged };
}

/** Each image is stored whole or not at all, so importing the file again takes up an import that was cut short. */
export const importTumorQuestions = defineUseCase(tumorApi.import, async (app, actor, input, { request }) => {
  const { prisma } = app;
  const { studyId, fileName: name } = input;
  const { study } = await requirePi(prisma, actor, studyId);
  const bytes = await bodyOf(request, name, MAX_QUESTIONS_BYTES);
  const sha256 = createHash('sha256').update(bytes).digest('hex');
  const file = await app.runTask('readTumorQuestions', { bytes, name }, { signal: request.signal });
  const roster = new Roster(await knownPatients(prisma, studyId));
  const into = { studyId, roster, mayAdd: input.unknownImages === 'add' && !study.isDemo };
  const outcome = {
    added: 0,
    known: 0,
    differing: 0,
    flagged: 0,
    casesAdded: 0,
    skipped: 0,
    notes: file.notes,
  };
  function skip(row: number, reason: string, count = 1): void {
    outcome.skipped += count;
    if (outcome.notes.length < MOST_NOTES)
      outcome.notes.push(`Row ${row}${count > 1 ? ` and ${count - 1} more` : ''}: ${reason}.`);
  }
  for (const { row, reason } of file.skipped) skip(row, reason);
  const total = file.images.reduce((sum, { count }) => sum + count, 0);
  await audit(prisma, actor, {
    action: 'tumorvqa.import',
    subjectId: studyId,
    studyId,
    detail: { sha256, questions: total },
  });

  async function storeImage(all: FileQuestion[]): Promise<void> {
    for (const { row } of all.filter(({ content }) => !content.question)) skip(row, 'it has no question');
    const questions = all.filter(({ content }) => content.question);
    if (questions.length === 0) return;
    const done = await prisma.$transaction(async (tx) => {
      await lockStudy(tx, studyId);
      const placed = await placeImage(tx, into, questions[0]);
      if ('reason' in placed) return placed;
      const counts = await addToCase(tx, placed, questions);
      if (counts.added > 0) await assignCases(tx, studyId, { caseId: placed.caseId });
      return { ...counts, casesAdded: Number(placed.isNew) };
    });
    if ('reason' in done) return skip(questions[0].row, done.reason, questions.length);
    for (const key of ['added', 'known', 'differing', 'flagged', 'casesAdded'] as const)
      outcome[key] += done[key];
  }

  async function* progress(): AsyncGenerator<string> {
    const line = (said: z.infer<typeof importLineSchema>): string => `${JSON.stringify(said)}\n`;
    let done = 0;
    try {
      for (const { count, questions } of file.images) {
        if (request.signal.aborted) return;
        yield line({ done, total });
        await storeImage(JSON.parse(questions) as FileQuestion[]);
        done += count;
      }
      yield line({ outcome });
    } catch (error) {
      logFailure('Importing questions failed.', error);
      yield line({
        error: `The import stopped after ${done} questions, which are stored. Import the file again to go on.`,
      });
    }
  }
  const body = Readable.toWeb(Readable.from(progress(), { objectMode: false })) as ReadableStream;
  return new Response(body, {
    headers: { 'content-type': 'application/x-ndjson', 'cache-control': 'no-store, no-transform' },
  });
});
