import { z } from 'zod';
import { AGENT_TASK, agentOptionsSchema } from '@/lib/contracts/agents';
import { ApiError } from '@/lib/contracts/api-error';
import { SETUPS } from '@/lib/domain/agents/setups';
import type { Trace } from '@/lib/domain/agents/trace';
import { TUMOR_FORM_LABELS } from '@/lib/domain/benchmarks/tumorvqa/question';
import type { TumorPrediction } from '@/lib/domain/benchmarks/tumorvqa/scoring/score-run';
import { inOrderOf, lot } from '@/lib/domain/study/draw';
import type { Transaction } from '../db/transaction';
import { requireRunManager } from '../leaderboard/permission';
import { releaseUnits, type ReleaseUnits } from '../leaderboard/release-units';
import { createRun, putPredictions, requireRun } from '../leaderboard/run-store';
import { finishRun } from '../text/finish-run';
import type { TaskJob, TextTask } from '../text/text-task';
import { tumorBenchmark } from '../tumorvqa/benchmark';
import { episodeFor } from './episode';
import { AGENT_PROMPT_VERSION, runEpisode, type Episode } from './react-loop';
import { outdatedQuestions, releasedQuestions } from './released-questions';

/** `open` sets the run. */
const optionsSchema = agentOptionsSchema.extend({ runId: z.string().default('') });
type Options = z.infer<typeof optionsSchema>;

const releaseOf = (db: Transaction, { studyId, subject }: TaskJob<Options>): Promise<ReleaseUnits> =>
  releaseUnits(db, tumorBenchmark, { studyId, releaseId: subject });

/** The questions whose scans have what the set-up needs, as it was when they were made. */
async function askable(db: Transaction, { entries }: ReleaseUnits, { setup }: Options): Promise<Set<string>> {
  const { masks, needsImages } = SETUPS[setup];
  const cases = await db.case.findMany({
    where: { id: { in: entries.map(({ caseId }) => caseId) } },
    select: { id: true, baselineId: true, followupId: true },
  });
  const scans = new Map(
    cases.map(({ id, baselineId, followupId }) => [id, { baseline: baselineId, followup: followupId }]),
  );
  const scanIds = [...scans.values()].flatMap((pair) => Object.values(pair).filter((id) => id !== null));
  const sets =
    masks && (await db.maskSet.groupBy({ by: ['scanId'], where: { kind: masks, scanId: { in: scanIds } } }));
  const fit = new Set(sets ? sets.map(({ scanId }) => scanId) : scanIds);
  const ids = entries.flatMap(({ caseId, items }) =>
    items.flatMap(({ id, content }) =>
      content.kind === 'tumorvqa' &&
      ((!masks && !needsImages) || fit.has(scans.get(caseId)?.[content.timepoint] ?? ''))
        ? id
        : [],
    ),
  );
  const outdated = await outdatedQuestions(db, masks || needsImages ? [...scans.keys()] : []);
  const current = ids.filter((id) => !outdated.has(id));
  if (current.length > 0) return new Set(current);
  if (ids.length > 0)
    throw new ApiError(
      'conflict',
      'The masks or thresholds have changed since this release. Make a new one.',
    );
  throw new ApiError(
    'conflict',
    `No question of this release has ${masks ? `a scan with ${masks} masks` : 'its scan'}.`,
  );
}

/** A model answers a release's DeepTumorVQA questions, with or without tools, as a run. The job's subject is the release. */
export const agentTask: TextTask<Options, Episode, { answer: string | null; steps: Trace['steps'] }> = {
  name: AGENT_TASK,
  options: optionsSchema,
  async authorise(db, actor, { studyId, options, provenance }) {
    await requireRunManager(db, actor, studyId);
    const endpoint = await db.modelEndpoint.findFirst({ where: { name: provenance.endpoint ?? '' } });
    if (SETUPS[options.setup].needsImages && !endpoint?.takesImages)
      throw new ApiError('invalid', `${provenance.endpoint} does not take images, which this set-up needs.`);
  },
  // In drawn order, so that a job on some of them is a random sample, and the same one for every model.
  async units(db, job) {
    const release = await releaseOf(db, job);
    const ids = await askable(db, release, job.options);
    const drawn = inOrderOf(release.units, ({ patient, name }) =>
      lot(job.options.seed, 'agent', patient, name),
    );
    return drawn.filter(({ id }) => ids.has(id)).map(({ id, caseId }) => ({ key: id, caseId }));
  },
  async open(app, job, units) {
    const { setup, form, calling, maxSteps, frames, noisePercent, seed } = job.options;
    const { model, endpoint, version } = job.provenance;
    const { label, summary, hasFigures, tools } = SETUPS[setup];
    const noise = hasFigures && noisePercent > 0 ? `, ${noisePercent}% noise` : '';
    const release = await releaseOf(app.prisma, job);
    const unfit = release.units.length - (await askable(app.prisma, release, job.options)).size;
    const keys = new Set(units.map(({ key }) => key));
    const runId = await createRun(app, job.actorId, {
      benchmark: 'tumorvqa',
      release,
      model: `${model}: ${label}${noise}`,
      source: 'job',
      description: `${TUMOR_FORM_LABELS[form]}${tools.length > 0 ? `, in at most ${maxSteps} steps` : ''}. ${summary}`,
      facts: {
        engine: 'endpoint',
        endpoint,
        model,
        promptVersion: version,
        setup,
        form,
        calling,
        maxSteps,
        frames,
        noisePercent,
        seed,
      },
      notes:
        unfit > 0
          ? [
              `Questions left out, since their scan lacks what this set-up needs or has changed since the release: ${unfit}.`,
            ]
          : [],
      rows: release.units.filter(({ id }) => keys.has(id)).map((unit) => ({ unit })),
    });
    return { runId };
  },
  async load(app, { studyId, subject, options }, [{ key, caseId }], signal) {
    await requireRun(app.prisma, studyId, options.runId);
    const question = (await releasedQuestions(app.prisma, subject, { caseId })).find(
      ({ itemId }) => itemId === key,
    );
    return [question ? await episodeFor({ app, caseId, signal }, question, options) : null];
  },
  model: {
    promptVersion: AGENT_PROMPT_VERSION,
    run: (episode, model) => runEpisode(episode, (request) => model.chat(request)),
  },
  store: (tx, { options: { runId, form } }, results) =>
    putPredictions(
      tx,
      runId,
      results.map(({ unit, input: { tools }, output: { answer, steps } }) => {
        const last = steps.at(-1);
        return {
          unitId: unit.key,
          value: answer === null ? null : ({ reply: answer, form } satisfies TumorPrediction),
          ...(last && 'error' in last && { failure: last.error }),
          ...(tools.length > 0 && { trace: { tools, steps } satisfies Trace }),
        };
      }),
    ),
  finish: (app, { id, options }) => finishRun(app, id, options.runId),
};
