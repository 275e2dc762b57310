import { ApiError } from '@/lib/contracts/api-error';
import { resultsApi, type Results } from '@/lib/contracts/results';
import { SECTIONS, TABLE_IDS, type TableId } from '@/lib/domain/results/sections';
import type { App } from '../app';
import type { Actor } from '../auth/actor';
import { isBlinded, requirePi, requireReadsLocked, requireUnblinded } from '../auth/permissions';
import { defineUseCase } from '../use-case';
import type { Question } from './desk';
import { storedMetrics, withStudy } from './refresh';

const metricsFor = async (
  app: App,
  studyId: string,
  tables: readonly TableId[],
): Promise<Question['metrics']> =>
  tables.some((id) => id === 'correlations' || id === 'metric') ? storedMetrics(app.prisma, studyId) : [];

/** Counts of reads tell a reader nothing, but their cases and everybody's flags could. */
function progressAlone({ tables, notices }: Omit<Results, 'blinded'>): Results {
  const shown = tables.map((table) => {
    const isShown = (_: unknown, at: number): boolean =>
      !['flagged', 'skipped'].includes(table.columns[at].key);
    const rows = table.rows.map((row) => ({
      ...row,
      cells: row.cells.filter(isShown).map((cell) => ({ ...cell, hasCases: false })),
    }));
    return { ...table, columns: table.columns.filter(isShown), rows };
  });
  const choices = { readers: [], kinds: [], categories: [], models: [], fields: [], metrics: [] };
  return { tables: shown, blinded: true, notices, choices, field: null, metric: null };
}

/** Seeing a model's name bars a PI from reading later, so it is noted only where there is one to see. */
async function noteModelNames(app: App, actor: Actor, studyId: string, isShown: boolean): Promise<void> {
  if (isShown) await requireReadsLocked(app.prisma, actor, studyId, 'answers');
}

export const getResults = defineUseCase(
  resultsApi.results,
  async (app, actor, { studyId, section, ...query }) => {
    const { study } = await requirePi(app.prisma, actor, studyId);
    if (await isBlinded(app.prisma, actor, studyId)) {
      const question = { studyId, query: {}, metrics: [] };
      return progressAlone(
        await withStudy(app, study, (desk, facts) => desk.results({ ...facts, ...question }, ['progress'])),
      );
    }
    await requireReadsLocked(app.prisma, actor, studyId);
    const tableIds = section ? SECTIONS[section] : TABLE_IDS;
    const metrics = await metricsFor(app, studyId, tableIds);
    const results = await withStudy(app, study, (desk, facts) =>
      desk.results({ ...facts, studyId, query, metrics }, tableIds),
    );
    await noteModelNames(app, actor, studyId, results.choices.models.length > 0);
    return { ...results, blinded: false };
  },
);

export const getFigureCases = defineUseCase(
  resultsApi.figureCases,
  async (app, actor, { studyId, table, row, column, page, ...query }) => {
    const { study } = await requireUnblinded(app.prisma, actor, studyId);
    const metrics = await metricsFor(app, studyId, [table]);
    const { hasModels, ...cases } = await withStudy(app, study, (desk, facts) =>
      desk.figureCases({ ...facts, studyId, query, metrics }, { table, row, column }, page),
    );
    await noteModelNames(app, actor, studyId, hasModels);
    return cases;
  },
);

export const getMethods = defineUseCase(resultsApi.methods, async (app, actor, { studyId, ...query }) => {
  const { study } = await requireUnblinded(app.prisma, actor, studyId);
  return withStudy(app, study, async (desk, facts) => ({
    paragraph: await desk.methods({ ...facts, studyId, query, metrics: [] }),
    readers: facts.readers,
  }));
});

export const planCases = defineUseCase(resultsApi.plan, async (app, actor, { studyId, ...request }) => {
  await requirePi(app.prisma, actor, studyId);
  if (request.scale !== 'interval') {
    const total = request.shares.reduce((a, b) => a + b, 0);
    // Rarer than this, most simulated studies see one answer alone, and have no kappa.
    if (!(total > 0 && Math.max(...request.shares) <= 0.99 * total)) {
      throw new ApiError(
        'invalid',
        'Give the share of each answer. No answer may have more than 99% of the whole.',
      );
    }
  }
  return app.analyst.work(studyId, async (desk) => desk.plan(request));
});
