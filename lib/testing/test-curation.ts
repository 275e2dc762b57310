import { unzipSync } from 'fflate';
import { expect, vi } from 'vitest';
import type { z } from 'zod';
import { curationApi } from '@/lib/contracts/curation';
import { readingApi } from '@/lib/contracts/reading';
import { releasesApi } from '@/lib/contracts/releases';
import type { Curation } from '@/lib/domain/curation/edited';
import { valueAs, type ResponseValue } from '@/lib/domain/study/response';
import type { TestClient } from './test-client';
import { editOf, openRead } from './test-reads';

const PATIENT = { timeout: 120_000, interval: 50 };

export const verdict = (said: Curation['verdict'], more: Partial<Curation> = {}): Curation => ({
  ...valueAs('curation', null),
  verdict: said,
  ...more,
});

/** Gives the items of a reader's case these values, in order. */
export async function answer(
  reader: TestClient,
  studyId: string,
  place: number,
  values: ResponseValue[],
  submit = true,
) {
  const read = await openRead(reader, studyId, place);
  for (const [at, value] of values.entries())
    await reader.call(readingApi.save, editOf(read, read.items[at], value));
  if (submit) await reader.call(readingApi.submit, { assignmentId: read.id });
  return read;
}

export const whenBulkEnds = (client: TestClient, studyId: string, scope: 'mine' | 'study') =>
  vi.waitFor(async () => {
    const [latest] = (await client.call(curationApi.bulkActions, { studyId, scope })).bulkActions;
    expect(['running', 'undoing']).not.toContain(latest.state);
    return latest;
  }, PATIENT);

export async function inBulk(client: TestClient, request: z.input<typeof curationApi.startBulk.input>) {
  await client.call(curationApi.startBulk, request);
  return whenBulkEnds(client, request.studyId, request.scope);
}

export const whenFrozen = (pi: TestClient, studyId: string) =>
  vi.waitFor(async () => {
    const [latest] = (await pi.call(releasesApi.list, { studyId })).releases;
    expect(latest.state).not.toBe('gathering');
    return latest;
  }, PATIENT);

export async function makeRelease(pi: TestClient, studyId: string, withUnreviewed = false) {
  await pi.call(releasesApi.create, { studyId, name: 'A release', withUnreviewed });
  return whenFrozen(pi, studyId);
}

export async function exported(pi: TestClient, input: z.input<typeof releasesApi.export.input>) {
  const zip = unzipSync(new Uint8Array(await (await pi.call(releasesApi.export, input)).arrayBuffer()));
  return Object.fromEntries(
    Object.entries(zip).map(([name, bytes]) => [name, Buffer.from(bytes).toString()]),
  );
}

export const jsonLines = (text: string) =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
