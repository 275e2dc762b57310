import { expect, vi } from 'vitest';
import type { z } from 'zod';
import { cohortApi, type cohortRequestSchema } from '@/lib/contracts/cohort';
import { importsApi, type Import } from '@/lib/contracts/imports';
import type { PatientChoices } from '@/lib/domain/cohort/cohort';
import type { TestApp } from './test-app';
import type { TestClient } from './test-client';
import { writeFiles, type Files } from './write-dicom';
import { temporaryFolder } from './write-temporary';

type CohortRequest = z.input<typeof cohortRequestSchema>;

/** One import of a cohort, driven as the page drives it. */
export class CohortImport {
  constructor(
    private readonly installation: TestApp,
    readonly studyId: string,
    readonly importId: string,
    private readonly person?: TestClient,
  ) {}

  /** Files are put in a folder on the server, since uploading hundreds is slow. */
  static async begin(
    installation: TestApp,
    studyId: string,
    files: Files | null,
    request: CohortRequest = {},
  ) {
    const { importId } = await installation.operator.call(importsApi.create, { studyId });
    const folder = files ? writeFiles(`${temporaryFolder()}/cohort`, files) : undefined;
    await installation.operator.call(cohortApi.analyse, { importId, folder, ...request });
    const cohort = new CohortImport(installation, studyId, importId);
    return Object.assign(cohort, { folder: folder!, first: await cohort.settled() });
  }

  get client() {
    return this.person ?? this.installation.operator;
  }

  settled(): Promise<Import> {
    return vi.waitFor(
      async () => {
        const status = await this.client.call(importsApi.get, { importId: this.importId });
        expect(['queued', 'running']).not.toContain(status.state);
        return status;
      },
      { timeout: 120_000, interval: 25 },
    );
  }

  preview() {
    return this.client.call(cohortApi.preview, { importId: this.importId });
  }

  async patients() {
    return (await this.client.call(cohortApi.patients, { importId: this.importId })).patients;
  }

  async skipped() {
    return (await this.client.call(cohortApi.skipped, { importId: this.importId })).files;
  }

  /** Each patient's cases, as "baseline > follow-up" by date or else by name. */
  async pairs() {
    return Object.fromEntries(
      (await this.patients()).map(({ sourceId, exams, cases }) => {
        const shown = (key: string | null) =>
          exams.filter((exam) => exam.key === key).map(({ date, label }) => date ?? label);
        return [
          sourceId,
          cases.map(({ baseline, followup }) => [...shown(baseline), ...shown(followup)].join(' > ')),
        ];
      }),
    );
  }

  choose(sourceId: string, choices: PatientChoices) {
    return this.client.call(cohortApi.choose, { importId: this.importId, sourceId, choices });
  }

  async setOptions(options: NonNullable<CohortRequest['options']>) {
    await this.client.call(cohortApi.setOptions, { importId: this.importId, options });
    await this.settled();
  }

  async commit(confirmOrder = false) {
    await this.client.call(cohortApi.commit, { importId: this.importId, confirmOrder });
    const { state, error, result } = await this.settled();
    expect({ state, error }).toEqual({ state: 'done', error: null });
    return { ...result!, totals: result!.totals! };
  }
}

export const importCohort = async (...given: Parameters<typeof CohortImport.begin>) =>
  (await CohortImport.begin(...given)).commit();

/** Registration is tested by itself, and would take most of these tests' time. */
export function skipRegistration({ app }: TestApp): void {
  const { runTask } = app;
  const quality = { score: 0, grade: 'poor', reason: 'Not registered in this test.' };
  app.runTask = (name, input, options) =>
    name === 'registerStoredPair'
      ? Promise.resolve({ hash: 'none', quality } as never)
      : runTask(name, input, options);
}
