import { selectionSchema, TUMOR_TASK } from '@/lib/contracts/tumorvqa';
import { GENERATOR_VERSION } from '@/lib/domain/benchmarks/tumorvqa/generate';
import type { LesionMatch } from '@/lib/domain/masks/measurements';
import type { App } from '../app';
import type { Transaction } from '../db/transaction';
import { studyLexicon } from '../lexicon/study-lexicon';
import { derive } from '../tumorvqa/questions-task';
import { imageIdIn } from '../tumorvqa/scene';
import { changeSettings } from '../tumorvqa/settings';
import { storeDerived } from '../tumorvqa/store-derived';
import type { StoredAbdomen } from './demo-task';
import { simulateReads } from './simulated-reads';

/** Few enough to answer in a sitting: three of each level. */
const SELECTION = selectionSchema.parse({ perSubtype: 1, perScan: 15 });

export type MatchedAbdomen = StoredAbdomen & { matches: LesionMatch[] };

export async function matchedAbdomen(app: App, signal: AbortSignal): Promise<MatchedAbdomen> {
  const store = app.store.place;
  const stored = await app.runTask('storeDemoAbdomen', { store }, { signal });
  const { baseline, followup } = stored.visits;
  const sets = { baseline: baseline.masks.reference, followup: followup.masks.reference };
  const input = { store, registrationHash: stored.registration.hash, sets };
  return { ...stored, matches: await app.runTask('matchStoredLesions', input, { signal }) };
}

/** The frozen sample takes no new case, so the abdomen is read under the pilot's protocol, as the chests are. */
async function giveToPhysicians(tx: Transaction, studyId: string, caseId: string): Promise<void> {
  const { id: protocolId } = await tx.protocol.findFirstOrThrow({ where: { studyId, version: 1 } });
  for (const { userId: readerId, role } of await tx.member.findMany({
    where: { studyId, role: 'physician' },
  })) {
    const { _max } = await tx.assignment.aggregate({ where: { readerId }, _max: { position: true } });
    const position = (_max.position ?? 0) + 1;
    await tx.assignment.create({
      data: { caseId, readerId, role, protocolId, position, openedAt: new Date() },
    });
  }
  await simulateReads(tx, studyId);
}

/** Derives the abdomen's questions, and has them read. */
export async function addDemoQuestions(
  tx: Transaction,
  studyId: string,
  caseId: string,
  { visits: { baseline, followup }, matches }: MatchedAbdomen,
): Promise<void> {
  const { number } = await tx.case.findUniqueOrThrow({ where: { id: caseId } });
  const scene = {
    imageIds: { baseline: imageIdIn(number, baseline.scan), followup: imageIdIn(number, followup.scan) },
    measurements: {
      baseline: baseline.masks.reference.measurements,
      followup: followup.masks.reference.measurements,
    },
    maskSetIds: [],
    matches,
    thresholds: {},
  };
  const { name, version } = (await studyLexicon(tx, studyId)).data;
  const provenance = {
    task: TUMOR_TASK,
    engine: 'built-in',
    version: GENERATOR_VERSION,
    endpoint: null,
    model: null,
    lexicon: { name, version },
  } as const;
  await changeSettings(tx, studyId, { selection: SELECTION });
  await storeDerived(
    tx,
    { studyId, provenance },
    caseId,
    derive({ scene, selection: SELECTION, timepoints: ['followup'], kept: [] }),
  );
  await giveToPhysicians(tx, studyId, caseId);
}
