import { PATIENT_ROWS_PER_PAGE, patientsApi } from '@/lib/contracts/patients';
import { readingApi } from '@/lib/contracts/reading';
import { CASES_PER_PAGE, resultsApi } from '@/lib/contracts/results';
import { setupApi } from '@/lib/contracts/setup';
import { studiesApi } from '@/lib/contracts/studies';
import { median } from '@/lib/domain/agreement/means';
import { seededRandom } from '@/lib/domain/random';
import { Client } from './load-client';
import { Reader } from './load-reader';
import type { LargeStudy } from './size-study';

const RUNS = 5;
const PATIENCE_MS = 600_000;

async function timed(work: () => Promise<unknown>): Promise<number> {
  const startMs = performance.now();
  await work();
  return performance.now() - startMs;
}

/** What each screen waits for: its first request, which loads the route, and the median of the next five. */
export async function timeRequests(url: string, study: LargeStudy, cases: number) {
  const { studyId, piCookie, annotatorCookie, readerCookies } = study;
  const clients = [piCookie, annotatorCookie, readerCookies[0]].map(
    (cookie) => new Client([url], cookie, PATIENCE_MS),
  );
  const [pi, annotator, physician] = clients;
  const times: Record<string, { firstMs: number; medianMs: number }> = {};
  async function time(name: string, request: () => Promise<unknown>, before?: () => Promise<unknown>) {
    const all = [];
    for (let run = 0; run <= RUNS; run++) {
      await before?.();
      all.push(await timed(request));
    }
    times[name] = { firstMs: all[0], medianMs: median(all.slice(1))! };
  }

  for (const [role, client] of Object.entries({ physician, annotator })) {
    let assignmentId = '';
    await time(`${role}Worklist`, async () => {
      assignmentId = (await client.call(readingApi.worklist, { studyId })).nextAssignmentId!;
    });
    await time(`${role}OpensCase`, () => client.call(readingApi.assignment, { assignmentId }));
  }
  const reader = new Reader(physician, { baseline: [], followup: [] }, seededRandom(1));
  await reader.begin(studyId);
  await time('save', () => reader.save());
  await time(
    'submitAndOpenNext',
    () => reader.goToNextCase(),
    () => reader.save().then(() => reader.save()),
  );

  const lastPage = (perPage: number) => ({ studyId, page: Math.ceil(cases / perPage) });
  await time('study', () => pi.call(studiesApi.get, { studyId }));
  await time('casesFirstPage', () => pi.call(resultsApi.cases, { studyId }));
  await time('casesLastPage', () => pi.call(resultsApi.cases, lastPage(CASES_PER_PAGE)));
  await time('patientsFirstPage', () => pi.call(patientsApi.list, { studyId }));
  await time('patientsLastPage', () => pi.call(patientsApi.list, lastPage(PATIENT_ROWS_PER_PAGE)));
  await time('patientSearch', () => pi.call(patientsApi.list, { studyId, search: String(cases) }));
  await time('cohortChecks', () => pi.call(patientsApi.checks, { studyId }));
  await time('protocol', () => pi.call(setupApi.overview, { studyId }));
  await time('dashboard', () => pi.call(resultsApi.results, { studyId, section: 'overview' }));
  for (const client of clients) client.close();
  return times;
}
