import { isDeepStrictEqual } from 'node:util';
import type { z } from 'zod';
import { TUMOR_TASK, tumorTaskSchema, type StudySelection } from '@/lib/contracts/tumorvqa';
import {
  GENERATOR_VERSION,
  makeQuestions,
  type MadeQuestion,
} from '@/lib/domain/benchmarks/tumorvqa/generate';
import { TIMEPOINTS, type Timepoint } from '@/lib/domain/imaging/volume';
import type { App } from '../app';
import { lockStudy, type Transaction } from '../db/transaction';
import type { TextTask } from '../text/text-task';
import { caseScene, sceneAt, type CaseScene } from './scene';
import { changeSettings, tumorSettings } from './settings';
import { markCasesStale } from './stale';
import { storeDerived, workedOn } from './store-derived';

export interface Derivable {
  scene: CaseScene;
  selection: StudySelection;
  timepoints: Timepoint[];
  kept: string[];
}

/** In order. A stale case is among them even if its scan has since been replaced by one without masks. */
const derivableCases = (
  db: Transaction,
  studyId: string,
  onlyStale = false,
): Promise<{ id: string }[]> => db.$queryRaw`
  SELECT id FROM "Case" c WHERE "studyId" = ${studyId} AND (
    (NOT ${onlyStale} AND EXISTS (SELECT 1 FROM "MaskSet" WHERE kind = 'reference' AND "scanId" IN (c."baselineId", c."followupId")))
    OR EXISTS (SELECT 1 FROM "Item" WHERE "caseId" = c.id AND validity = 'stale' AND kind = 'tumorvqa'))
  ORDER BY number`;

/** A scan that belongs to several cases is asked about in one: where it is the follow-up, or else the first. */
async function ownScans(db: Transaction, caseId: string): Promise<Timepoint[]> {
  const own = await db.case.findUniqueOrThrow({ where: { id: caseId } });
  const all = await db.case.findMany({ where: { patientId: own.patientId }, orderBy: { number: 'asc' } });
  const ownerOf = (scanId: string | null): string | undefined =>
    (
      all.find(({ followupId }) => followupId === scanId) ??
      all.find(({ baselineId }) => baselineId === scanId)
    )?.id;
  return TIMEPOINTS.filter((timepoint) => ownerOf(own[`${timepoint}Id`]) === caseId);
}

async function loadDerivable(
  app: App,
  caseId: string,
  selection: StudySelection,
  signal: AbortSignal,
): Promise<Derivable> {
  const scene = await caseScene(app, caseId, 'reference', signal);
  const asksBaseline = selection.withBaselines || !scene.measurements.followup;
  const timepoints = (await ownScans(app.prisma, caseId)).filter(
    (timepoint) => timepoint === 'followup' || asksBaseline,
  );
  return { scene, selection, timepoints, kept: await workedOn(app.prisma, caseId) };
}

export const derive = ({ scene, selection, timepoints, kept }: Derivable): MadeQuestion[] =>
  TIMEPOINTS.flatMap((timepoint) => {
    // A question of change belongs to the pair, whichever case asks about its scans.
    const levels = selection.levels.filter((level) => timepoints.includes(timepoint) || level === 'change');
    return makeQuestions(sceneAt(scene, timepoint), { ...selection, levels }, new Set(kept));
  });

async function isOutOfDate(
  tx: Transaction,
  studyId: string,
  caseId: string,
  scene: CaseScene,
): Promise<boolean> {
  const { baselineId, followupId } = await tx.case.findUniqueOrThrow({ where: { id: caseId } });
  const maskSetIds = [];
  for (const scanId of [baselineId, followupId]) {
    const where = { scanId: scanId ?? '', kind: 'reference' } as const;
    maskSetIds.push(
      (await tx.maskSet.findFirst({ where, orderBy: { version: 'desc' }, select: { id: true } }))?.id ?? null,
    );
  }
  const { thresholds } = await tumorSettings(tx, studyId);
  return !isDeepStrictEqual([maskSetIds, thresholds], [scene.maskSetIds, scene.thresholds]);
}

/** Derives each case's questions from its reference masks. Running it again changes only what is out of date. */
export const tumorQuestionsTask: TextTask<z.infer<typeof tumorTaskSchema>, Derivable, MadeQuestion[]> = {
  name: TUMOR_TASK,
  options: tumorTaskSchema,
  units: async (db, { studyId, options }) =>
    (await derivableCases(db, studyId, !options.selection)).map(({ id }) => ({ key: id, caseId: id })),
  async begin(tx, { studyId, options: { selection } }) {
    if (selection) await changeSettings(tx, studyId, { selection });
  },
  async load(app, { studyId, options }, units, signal) {
    const selection = options.selection ?? (await tumorSettings(app.prisma, studyId)).selection;
    const inputs = [];
    for (const { caseId } of units) inputs.push(await loadDerivable(app, caseId, selection, signal));
    return inputs;
  },
  builtIn: { version: GENERATOR_VERSION, run: derive },
  async store(tx, job, results) {
    await lockStudy(tx, job.studyId);
    for (const { unit, input, output } of results) {
      await storeDerived(tx, job, unit.caseId, output);
      if (await isOutOfDate(tx, job.studyId, unit.caseId, input.scene))
        await markCasesStale(tx, [unit.caseId]);
    }
  },
};
