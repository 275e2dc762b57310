import type { z } from 'zod';
import { adjudicationApi } from './adjudication';
import { auditApi } from './audit';
import { cohortApi, PATIENTS_PER_PAGE, SKIPPED_PER_PAGE } from './cohort';
import { curationApi } from './curation';
import { deltaApi } from './delta';
import type { Endpoint } from './endpoint';
import { fineBenchApi, REPORTS_A_PAGE } from './finebench';
import { leaderboardApi, UNITS_A_PAGE } from './leaderboard';
import { MASK_CASES_PER_PAGE, masksApi } from './masks';
import { PATIENT_ROWS_PER_PAGE, patientsApi } from './patients';
import { readingApi } from './reading';
import { CASES_PER_PAGE, resultsApi } from './results';
import { SCHEDULE_PAGE, setupApi } from './setup';
import { tumorApi } from './tumorvqa';
import { WITHDRAWALS_PER_PAGE, withdrawalsApi } from './withdrawals';

/** The query's fields that lead to the next page (null drops one), or null after the last page. */
type Onward = Record<string, string | number | null> | null;
type Paging = [Endpoint, (input: never, reply: never) => Onward];

const paged = <Input extends z.ZodType, Output extends z.ZodType>(
  endpoint: Endpoint<Input, Output>,
  onward: (input: z.output<Input>, reply: z.output<Output>) => Onward,
): Paging => [endpoint, onward];

const byNumber =
  (perPage: number) =>
  ({ page }: { page: number }, { total }: { total: number }): Onward =>
    page * perPage < total ? { page: page + 1 } : null;

/** For a list that changes while it is read, in which numbered pages would skip or repeat rows. */
const byCursor =
  (field: string) =>
  (_: unknown, { next }: { next: string | number | null }): Onward =>
    next === null ? null : { [field]: next };

/** Every list that grows with the cohort. Each names its next page in a `Link` header, so callers page one way. */
export const PAGING = new Map([
  paged(adjudicationApi.queue, byCursor('after')),
  paged(auditApi.ofInstallation, byCursor('before')),
  paged(auditApi.ofStudy, byCursor('before')),
  paged(cohortApi.patients, byNumber(PATIENTS_PER_PAGE)),
  paged(cohortApi.skipped, ({ page }, { files }) =>
    files.length === SKIPPED_PER_PAGE ? { page: page + 1 } : null,
  ),
  paged(curationApi.questions, byCursor('after')),
  paged(deltaApi.case, (_, { page, total }) => (page < total ? { page: page + 1, number: null } : null)),
  paged(fineBenchApi.reports, byNumber(REPORTS_A_PAGE)),
  paged(leaderboardApi.units, byNumber(UNITS_A_PAGE)),
  paged(masksApi.list, byNumber(MASK_CASES_PER_PAGE)),
  paged(patientsApi.list, byNumber(PATIENT_ROWS_PER_PAGE)),
  paged(readingApi.worklist, ({ page }, { pages }) => (page < pages ? { page: page + 1 } : null)),
  paged(resultsApi.cases, byNumber(CASES_PER_PAGE)),
  paged(resultsApi.figureCases, byNumber(CASES_PER_PAGE)),
  paged(setupApi.schedule, byNumber(SCHEDULE_PAGE)),
  paged(tumorApi.questions, byCursor('from')),
  paged(withdrawalsApi.list, byNumber(WITHDRAWALS_PER_PAGE)),
]);
