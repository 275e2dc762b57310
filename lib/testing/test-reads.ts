import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, vi } from 'vitest';
import { importsApi, type PairRequest } from '@/lib/contracts/imports';
import { readingApi, type Assignment, type ReadItem } from '@/lib/contracts/reading';
import { formOf } from '@/lib/domain/benchmarks/tumorvqa/answer';
import type { ResponseValue } from '@/lib/domain/study/response';
import { makePhantom } from './phantom';
import type { TestApp } from './test-app';
import type { TestClient } from './test-client';
import { dicomFiles, type Files } from './write-dicom';
import { inFolder } from './write-temporary';

export const EXAMPLE_TABLE = readFileSync('public/case-table-example.csv');

/** A phantom exam. `shiftMm` tells it from every other. */
export const phantomExam = (patient: string, date: string, shiftMm: number) =>
  dicomFiles(makePhantom({ originMm: [-30, -45, -120 + shiftMm] }), {
    tags: { PatientID: patient, StudyDate: date },
  });

export const phantomPair = (n: number): Files => ({
  ...inFolder('baseline', phantomExam(`MRN-${n}`, '20240101', 2 * n)),
  ...inFolder('followup', phantomExam(`MRN-${n}`, '20240301', 2 * n + 1)),
  'table.csv': EXAMPLE_TABLE,
});

export const uploadFile = (client: TestClient, importId: string, path: string, bytes: Uint8Array) =>
  client.send(
    importsApi.upload,
    { importId },
    { query: { path }, body: Buffer.from(bytes), headers: { 'content-type': 'application/octet-stream' } },
  );

export const whenEnded = (client: TestClient, importId: string) =>
  vi.waitFor(
    async () => {
      const status = await client.call(importsApi.get, { importId });
      expect(['done', 'failed', 'cancelled']).toContain(status.state);
      expect(status.registrationsPending).toBe(0);
      return status;
    },
    { timeout: 120_000, interval: 30 },
  );

/** An import clears its files after it has ended. */
export const whenImportsCleared = ({ app }: TestApp) =>
  vi.waitFor(async () => expect(await app.files.folders('imports')).toEqual([]), 60_000);

/** Uploads and imports as the page does. Files at the top, whose names end in .csv or .json, are tables. */
export async function importFiles(
  client: TestClient,
  studyId: string,
  files: Files,
  pair: Partial<PairRequest> = {},
) {
  const { importId } = await client.call(importsApi.create, { studyId });
  for (const [path, bytes] of Object.entries(files))
    expect((await uploadFile(client, importId, path, bytes)).status).toBe(200);
  const tables = Object.keys(files).filter((name) => /^[^/]+\.(csv|json)$/.test(name));
  await client.call(importsApi.start, {
    importId,
    pair: { baseline: { path: 'baseline' }, followup: { path: 'followup' }, tables, ...pair },
  });
  return whenEnded(client, importId);
}

export async function openRead(reader: TestClient, studyId: string, place = 0): Promise<Assignment> {
  const { assignments } = await reader.call(readingApi.worklist, { studyId });
  return reader.call(readingApi.assignment, { assignmentId: assignments[place].id });
}

export const editOf = (
  read: Assignment,
  item: ReadItem,
  value: ResponseValue,
  baseRevision = item.response?.revision ?? 0,
) => ({
  assignmentId: read.id,
  itemId: item.id,
  editId: randomUUID(),
  baseRevision,
  value,
});

function finishedValue({ role, protocol }: Assignment, { content }: ReadItem, likert: number): ResponseValue {
  if (role === 'annotator')
    return { kind: 'curation', verdict: 'accepted', question: '', answer: '', reason: '' };
  const rubric = protocol.rubric.filter(({ about }) => about === content.kind);
  const ratings = Object.fromEntries(
    rubric.map(({ key, scale }) => [key, scale === 'likert' ? likert : likert < 3]),
  );
  if (content.kind === 'report') return { kind: 'report', ratings, comment: '' };
  if (content.kind === 'finebench') return { kind: 'finebench', answer: { type: 'notStated' } };
  if (content.kind === 'spatialvqa') return { kind: 'spatialvqa', answer: 'right' };
  if (content.kind === 'tumorvqa')
    return { kind: 'tumorvqa', form: formOf(content), answer: content.options.at(0) ?? '1' };
  const verdicts = Object.fromEntries(
    content.events.map((_, place) => [place, { verdict: 'accepted' as const }]),
  );
  return { kind: 'events', ratings, verdicts, added: [] };
}

/** Answers what is still unanswered, giving every 1-to-5 item the same rating. */
export async function answerRead(reader: TestClient, assignmentId: string, likert: number) {
  const read = await reader.call(readingApi.assignment, { assignmentId });
  for (const item of read.items.filter(({ response }) => !response)) {
    await reader.call(readingApi.save, editOf(read, item, finishedValue(read, item, likert)));
  }
}

export async function finishRead(reader: TestClient, assignmentId: string, likert: number) {
  await answerRead(reader, assignmentId, likert);
  await reader.call(readingApi.submit, { assignmentId });
}
