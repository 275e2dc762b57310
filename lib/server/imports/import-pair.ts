import path from 'node:path';
import { pairRequestSchema, type PairRequest } from '@/lib/contracts/imports';
import type { App } from '../app';
import { AWAITS_REGISTRATION } from '../cases/register-case';
import { saveCase } from '../cases/save-case';
import type { Import } from '../db/generated/client';
import { asJson } from '../db/transaction';
import { ENDED } from './end-import';
import { recordOutcome } from './outcome';
import { stagedScans } from './staging';
import { uploadsOf } from './uploads';
import type { Watch } from './watch';

export const mapPaths = (pair: PairRequest, change: (name: string) => string): PairRequest => ({
  ...pair,
  baseline: { ...pair.baseline, path: change(pair.baseline.path) },
  followup: { ...pair.followup, path: change(pair.followup.path) },
  tables: pair.tables.map(change),
});

/** One transaction: the case is there whole, or not at all. */
export async function importPair(app: App, found: Import, watch: Watch): Promise<void> {
  const { id, studyId, actorId } = found;
  const staged = stagedScans(app, id);
  const uploads = uploadsOf(app.files, id);
  watch.onProgress({ stage: 'Opening the files', fraction: 0 });
  await uploads.fetch(watch.signal);
  const request = mapPaths(pairRequestSchema.parse(found.request), (name) =>
    path.resolve(uploads.folder, name),
  );
  const { incoming, notes } = await app.runTask(
    'preparePair',
    { request, staged: staged.place, followLinks: actorId === null },
    watch,
  );
  const waiting = await app.prisma.$transaction(async (tx) => {
    const { count } = await tx.import.updateMany({
      where: { id, state: 'running' },
      data: { state: 'done', ...ENDED },
    });
    if (count === 0) return [];
    const { patient } = await saveCase(tx, studyId, incoming);
    const outcome = await recordOutcome(tx, found, patient);
    const result = { cases: outcome.cases, notes: [...notes, ...outcome.notes] };
    await tx.import.update({ where: { id }, data: { result: asJson(result) } });
    await app.store.takeScans(
      staged,
      Object.values(incoming.scans).map((scan) => scan.manifestHash),
    );
    return tx.case.findMany({
      where: { patientId: patient.id, ...AWAITS_REGISTRATION },
      select: { id: true },
    });
  });
  for (const { id: caseId } of waiting) await app.jobs.enqueue('register', caseId);
}
