import { agentsApi, traceSchema, type ShownCall } from '@/lib/contracts/agents';
import { ApiError } from '@/lib/contracts/api-error';
import { runProvenanceSchema, storedPredictionSchema, storedUnitSchema } from '@/lib/contracts/run-format';
import { spotOf } from '@/lib/domain/agents/spot';
import { callsIn, reviewTrace, type Call } from '@/lib/domain/agents/trace';
import { choiceText } from '@/lib/domain/benchmarks/tumorvqa/question';
import type { ToolScene } from '@/lib/domain/benchmarks/tumorvqa/tools/tools';
import { Prisma } from '../db/generated/client';
import { requireRunViewer } from '../leaderboard/permission';
import { inParts } from '../leaderboard/release-units';
import { requireRun } from '../leaderboard/run-store';
import { allPages } from '../leaderboard/run-units';
import { toolScene } from '../tumorvqa/scene';
import { defineUseCase } from '../use-case';
import { derivationOf, expectedOf, releasedQuestions } from './released-questions';
import type { summariseTraces } from './summarise-traces';

const HAS_TRACE = { content: { path: ['trace'], not: Prisma.DbNull } };

export const summariseRunTraces = defineUseCase(
  agentsApi.traces,
  async ({ prisma, runTask }, actor, { studyId, runId }, { request }) => {
    await requireRunViewer(prisma, actor, studyId);
    const { releaseId } = await requireRun(prisma, studyId, runId);
    const cases = await prisma.prediction.groupBy({ by: ['caseId'], where: { runId, ...HAS_TRACE } });
    if (cases.length === 0) return { traces: 0, figures: [] };
    const questions: Parameters<typeof summariseTraces>[0]['questions'] = {};
    for (const caseIds of inParts(cases.map(({ caseId }) => caseId))) {
      for (const question of await releasedQuestions(prisma, releaseId, { caseId: { in: caseIds } }))
        questions[question.itemId] = {
          expected: expectedOf(question),
          timepoint: question.content.timepoint,
        };
    }
    return runTask(
      'summariseTraces',
      { pages: await allPages(prisma, runId, true), questions },
      { signal: request.signal },
    );
  },
);

const placed = (scene: ToolScene | null, calls: Call[]): ShownCall[] =>
  calls.map((call) => ({ ...call, spot: scene && spotOf(scene, call) }));

export const getTrace = defineUseCase(
  agentsApi.trace,
  async (app, actor, { studyId, runId, predictionId }, { request }) => {
    const { prisma } = app;
    await requireRunViewer(prisma, actor, studyId);
    const { model, releaseId, provenance } = await requireRun(prisma, studyId, runId);
    const row = await prisma.prediction.findFirst({ where: { id: predictionId, runId } });
    if (!row) throw new ApiError('notFound', 'This run has no such prediction.');
    const { caseId, position, score } = row;
    const trace = traceSchema.safeParse(storedPredictionSchema.parse(row.content).trace).data;
    const question = (await releasedQuestions(prisma, releaseId, { caseId })).find(
      ({ itemId }) => itemId === row.unitId,
    );
    if (!trace || !question) throw new ApiError('conflict', 'This prediction has no trace.');

    const { content, answer } = question;
    const { facts } = runProvenanceSchema.parse(provenance);
    const truth = await toolScene(app, caseId, content.timepoint, 'reference', request.signal);
    const seen =
      facts.setup === 'predicted'
        ? await toolScene(app, caseId, content.timepoint, 'predicted', request.signal)
        : truth;
    const neighbour = async (order: 'asc' | 'desc'): Promise<string | null> => {
      const where = { runId, ...HAS_TRACE, position: order === 'asc' ? { gt: position } : { lt: position } };
      return (
        (await prisma.prediction.findFirst({ where, orderBy: { position: order }, select: { id: true } }))
          ?.id ?? null
      );
    };
    const [derivation, expected, last] = [derivationOf(question), expectedOf(question), trace.steps.at(-1)];
    return {
      model,
      caseId,
      patient: storedUnitSchema.parse(row.unit).patient,
      question: (facts.form !== 'free' && choiceText(content)) || content.question,
      answer,
      score,
      calls: placed(seen, callsIn(trace)),
      reply: last && 'final_answer' in last ? last.final_answer : null,
      error: last && 'error' in last ? last.error : null,
      expectedTools: expected.tools,
      reference: derivation && { calls: placed(truth, derivation.trace), reasoning: derivation.reasoning },
      review: reviewTrace(trace, expected, content.timepoint),
      previousId: await neighbour('desc'),
      nextId: await neighbour('asc'),
    };
  },
);
