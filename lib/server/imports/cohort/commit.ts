import { importResultSchema, totalsSchema, type ImportResult, type Totals } from '@/lib/contracts/imports';
import type { App } from '../../app';
import { Prisma, type Import } from '../../db/generated/client';
import type { Watch } from '../watch';
import { countExclusions } from './cohort-import';
import { storePatient } from './store-patient';

/** After this long a cohort goes to the back of the queue, so that it holds up no other import for hours. */
const TURN_MS = 20_000;
const PATIENTS_A_QUERY = 200;
const LISTED_CASES = 100;
const LISTED_NOTES = 1000;

/** Stores patients for one turn. Returns whether all are stored. A stop loses only the patient under way. */
export async function commitCohort(app: App, found: Import, watch: Watch): Promise<boolean> {
  const importId = found.id;
  const total = await app.prisma.importPatient.count({ where: { importId } });
  const rows = await app.prisma.importPatient.findMany({
    where: { importId, outcome: { equals: Prisma.DbNull } },
    orderBy: { position: 'asc' },
    take: PATIENTS_A_QUERY,
  });
  // The embedded database gathers no statistics by itself, and without them it scans whole tables.
  const isLarge = total >= PATIENTS_A_QUERY && app.config.databaseUrl === null;
  const endsAt = Date.now() + TURN_MS;
  for (const row of rows) {
    if (Date.now() > endsAt) return false;
    const isMilestone =
      row.position === total - 1 || (row.position >= 64 && Number.isInteger(Math.log2(row.position)));
    if (isLarge && isMilestone) await app.prisma.$executeRaw`ANALYZE`;
    watch.signal.throwIfAborted();
    const stage = `Storing patient ${(row.position + 1).toLocaleString('en')} of ${total.toLocaleString('en')}`;
    const onProgress = ({ fraction }: { fraction: number }): void =>
      watch.onProgress({ stage, fraction: (row.position + fraction) / total });
    onProgress({ fraction: 0 });
    for (const caseId of await storePatient(app, found, row, { ...watch, onProgress }))
      await app.jobs.enqueue('register', caseId);
  }
  return rows.length < PATIENTS_A_QUERY;
}

/** What has been stored of a cohort so far. */
export async function cohortResult(app: App, importId: string): Promise<ImportResult> {
  const names = Object.keys(totalsSchema.shape) as (keyof Totals)[];
  const totals = Object.fromEntries(names.map((name) => [name, 0])) as Totals;
  const result: ImportResult = { cases: [], notes: [], totals };
  let noteCount = 0;
  for (let from = 0; ; from += PATIENTS_A_QUERY) {
    const rows = await app.prisma.importPatient.findMany({
      where: {
        importId,
        position: { gte: from, lt: from + PATIENTS_A_QUERY },
        outcome: { not: Prisma.DbNull },
      },
      orderBy: { position: 'asc' },
    });
    for (const outcome of rows.map((row) => importResultSchema.parse(row.outcome))) {
      for (const name of names) totals[name] += outcome.totals?.[name] ?? 0;
      result.cases.push(...outcome.cases.slice(0, LISTED_CASES - result.cases.length));
      result.notes.push(...outcome.notes.slice(0, LISTED_NOTES - result.notes.length));
      noteCount += outcome.notes.length;
    }
    if (rows.length < PATIENTS_A_QUERY) break;
  }
  if (noteCount > LISTED_NOTES)
    result.notes.push(`And ${(noteCount - LISTED_NOTES).toLocaleString('en')} more.`);
  return { ...result, exclusions: await countExclusions(app.prisma, importId, true) };
}
