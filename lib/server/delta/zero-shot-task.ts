import { z } from 'zod';
import { ApiError } from '@/lib/contracts/api-error';
import { zeroShotOptionsSchema } from '@/lib/contracts/delta';
import { releasedCaseSchema } from '@/lib/contracts/release-format';
import type { Report } from '@/lib/domain/benchmarks/delta/change-event';
import { askZeroShot, ZERO_SHOT_PROMPT_VERSION } from '@/lib/domain/benchmarks/delta/prompts/ask-zero-shot';
import { ZERO_SHOT_LABELS } from '@/lib/domain/benchmarks/delta/prompts/zero-shot-modes';
import { TIMEPOINTS, type Timepoint } from '@/lib/domain/imaging/volume';
import type { PromptImage } from '@/lib/domain/prompt';
import type { Transaction } from '../db/transaction';
import { deltaBenchmark } from '../leaderboard/delta';
import { requireRunManager } from '../leaderboard/permission';
import { releaseUnits, type ReleaseUnits } from '../leaderboard/release-units';
import { createRun, putPredictions, requireRun } from '../leaderboard/run-store';
import { finishRun } from '../text/finish-run';
import type { TaskJob, TextTask } from '../text/text-task';
import { sampledSlices } from './sampled-slices';

/** `open` sets the run. */
const optionsSchema = zeroShotOptionsSchema.extend({ runId: z.string().default('') });
type Options = z.infer<typeof optionsSchema>;

const releaseOf = (db: Transaction, { studyId, subject }: TaskJob<Options>): Promise<ReleaseUnits> =>
  releaseUnits(db, deltaBenchmark, { studyId, releaseId: subject });

/** The scans that the release was frozen with, though a newer one may have been imported since. */
async function scanHashes(db: Transaction, releaseId: string, caseId: string): Promise<string[]> {
  const entry = await db.releaseEntry.findFirst({ where: { releaseId, caseId }, select: { case: true } });
  const volumes = entry && releasedCaseSchema.parse(entry.case).volumes;
  return TIMEPOINTS.flatMap((timepoint) => volumes?.[timepoint]?.sha256 ?? []);
}

/** A vision-language model's reports on a release's pairs, as a run. The job's subject is the release. */
export const zeroShotTask: TextTask<Options, Record<Timepoint, PromptImage[]>, Report> = {
  name: 'delta-zero-shot',
  options: optionsSchema,
  async authorise(db, actor, { studyId }) {
    await requireRunManager(db, actor, studyId);
  },
  async units(db, job) {
    const { units, entries } = await releaseOf(db, job);
    const paired = entries.filter((entry) =>
      TIMEPOINTS.every((timepoint) => entry.case.volumes[timepoint]?.sha256),
    );
    const ids = new Set(paired.map(({ caseId }) => caseId));
    const kept = units.filter(({ caseId }) => ids.has(caseId));
    if (kept.length === 0) throw new ApiError('conflict', 'No case of this release has both of its scans.');
    return kept.map(({ id, caseId }) => ({ key: id, caseId }));
  },
  async open(app, job, units) {
    const { mode, slices, window } = job.options;
    const { model, endpoint, version } = job.provenance;
    const release = await releaseOf(app.prisma, job);
    const keys = new Set(units.map(({ key }) => key));
    const runId = await createRun(app, job.actorId, {
      benchmark: 'delta',
      release,
      model: `${model}, ${ZERO_SHOT_LABELS[mode]}`,
      source: 'job',
      description: `Zero-shot, ${ZERO_SHOT_LABELS[mode]}, on up to ${slices} axial slices of each scan.`,
      facts: { engine: 'endpoint', endpoint, model, promptVersion: version, mode, slices, window },
      rows: release.units.filter(({ id }) => keys.has(id)).map((unit) => ({ unit })),
    });
    return { runId };
  },
  async load(app, { studyId, subject, options }, [{ caseId }], signal) {
    await requireRun(app.prisma, studyId, options.runId);
    const manifestHashes = await scanHashes(app.prisma, subject, caseId);
    if (manifestHashes.length < 2) return [null];
    const baseline = await sampledSlices(app, manifestHashes[0], options, signal);
    const followup = await sampledSlices(app, manifestHashes[1], options, signal);
    return [{ baseline, followup }];
  },
  model: {
    promptVersion: ZERO_SHOT_PROMPT_VERSION,
    needsImages: true,
    run: (slices, model, { options, lexicon }) => askZeroShot(options.mode, slices, model.ask, lexicon),
  },
  store: (tx, { options }, results) =>
    putPredictions(
      tx,
      options.runId,
      results.map(({ unit, output }) => ({ unitId: unit.key, value: { events: null, report: output } })),
    ),
  finish: (app, { id, options }) => finishRun(app, id, options.runId),
};
