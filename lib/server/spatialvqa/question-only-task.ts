import { z } from 'zod';
import { BUILT_IN_GUESS_VERSION, guessAnswer } from '@/lib/domain/benchmarks/spatialvqa/guess';
import { askGuess, PROMPT_VERSIONS } from '@/lib/domain/benchmarks/spatialvqa/prompts';
import { describeEngine } from '@/lib/domain/text-provenance';
import { requireRunManager } from '../leaderboard/permission';
import { releaseUnits } from '../leaderboard/release-units';
import { createRun, putPredictions } from '../leaderboard/run-store';
import { finishRun } from '../text/finish-run';
import type { TextTask } from '../text/text-task';
import { spatialBenchmark } from './benchmark';
import { answersOf } from './run-answers';

/** Answers the questions of the release that is the job's subject, from their wording alone. */
export const questionOnlyTask: TextTask<{ runId: string }, string, string> = {
  name: 'spatialvqa-question-only',
  options: z.object({ runId: z.string().default('') }),
  authorise: async (db, actor, { studyId }) => void (await requireRunManager(db, actor, studyId)),
  async units(db, { studyId, subject: releaseId }) {
    const { units } = await releaseUnits(db, spatialBenchmark, { studyId, releaseId });
    return units.map(({ id, caseId }) => ({ key: id, caseId }));
  },
  async open(app, { studyId, subject: releaseId, actorId, provenance }, units) {
    const release = await releaseUnits(app.prisma, spatialBenchmark, { studyId, releaseId });
    const asked = new Set(units.map(({ key }) => key));
    const { engine, version, model } = provenance;
    const runId = await createRun(app, actorId, {
      benchmark: 'spatialvqa',
      release,
      model: `Question only: ${model ?? 'built-in rules'}`,
      source: 'job',
      description: `Answered from the questions alone, without images or reports. ${describeEngine(provenance)}.`,
      facts: { engine, version, model, questionOnly: true },
      rows: release.units.filter(({ id }) => asked.has(id)).map((unit) => ({ unit })),
    });
    return { runId };
  },
  async load({ prisma }, { options }, units) {
    const answers = await answersOf(
      prisma,
      options.runId,
      'unitId',
      units.map(({ key }) => key),
    );
    return answers.map((each) => each?.question ?? null);
  },
  builtIn: {
    version: BUILT_IN_GUESS_VERSION,
    run: (question, { lexicon }) => guessAnswer(question, lexicon),
  },
  model: { promptVersion: PROMPT_VERSIONS.guess, run: (question, model) => askGuess(question, model.ask) },
  store: (tx, { options }, results) =>
    putPredictions(
      tx,
      options.runId,
      results.map(({ unit, output }) => ({ unitId: unit.key, value: { text: output } })),
    ),
  finish: (app, { id, options }) => finishRun(app, id, options.runId),
};
