import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { cpus, loadavg, tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { formatTable, printProgress, printResult } from '@/lib/cli/output';
import type { BulkRequest, QuestionFilter } from '@/lib/contracts/curation';
import { valueAs } from '@/lib/domain/study/response';
import type { App } from '@/lib/server/app';
import { readConfig } from '@/lib/server/config';
import { listBulkActions, startBulkAction, undoBulkAction } from '@/lib/server/curation/bulk-actions';
import { countQuestions, listQuestions } from '@/lib/server/curation/questions';
import { runHere } from '@/lib/server/jobs/tasks';
import { openApp } from '@/lib/server/open-app';
import { saveResponse } from '@/lib/server/reading/responses';
import { exportRelease } from '@/lib/server/releases/export';
import { createRelease, listReleases } from '@/lib/server/releases/releases';
import { DATABASE_KINDS, emptyDatabase, type DatabaseKind } from '@/lib/testing/test-database';
import { benchStudy, RARE_WORD, type BenchStudy } from './curation-study';

const PARTS = ['search', 'flagged', 'study', 'mine', 'release'];
const { values: options } = parseArgs({
  options: {
    json: { type: 'boolean' },
    items: { type: 'string', default: '500000' },
    parts: { type: 'string', default: PARTS.join() },
    /** A data folder to keep, with DATABASE_URL's database if that is set. Without it, both databases run and are removed. */
    data: { type: 'string' },
  },
});

interface Row {
  database: DatabaseKind;
  task: string;
  seconds: number;
  /** Questions listed, counted or changed; for an export, bytes. */
  size: number;
  /** Of another annotator, who saves four times a second meanwhile. */
  saveP95Ms: number | null;
}
type Measure = (task: string, work: () => Promise<number>) => Promise<void>;

async function saver(app: App): Promise<() => Promise<void>> {
  const { studyId, annotator } = await benchStudy(app, 'Beside the benchmark', 10);
  const [{ id: assignmentId, questions }] = (
    await listQuestions.run(app, annotator, { studyId, scope: 'mine' })
  ).cases;
  let baseRevision = 0;
  return async () => {
    const edit = {
      assignmentId,
      itemId: questions[0].id,
      editId: randomUUID(),
      baseRevision,
      value: valueAs('curation', null),
    };
    const result = await saveResponse.run(app, annotator, edit);
    baseRevision = result.outcome === 'saved' ? result.revision : result.current.revision;
  };
}

async function searches(app: App, { studyId, pi, annotator }: BenchStudy, measure: Measure): Promise<void> {
  const filters: Record<string, Partial<QuestionFilter>> = {
    'no filter': {},
    'a flag': { flag: 'sideConflict' },
    'common words': { search: 'nodule left' },
    'a word that only the last case has': { search: RARE_WORD },
  };
  for (const [scope, actor] of [
    ['study', pi],
    ['mine', annotator],
  ] as const) {
    for (const [name, filter] of Object.entries(filters)) {
      await measure(`${scope}: first page, ${name}`, async () => {
        const { cases } = await listQuestions.run(app, actor, { studyId, scope, ...filter });
        return cases.flatMap(({ questions }) => questions).length;
      });
    }
    await measure(`${scope}: count all`, async () => {
      const { counts } = await countQuestions.run(app, actor, { studyId, scope });
      return Object.values(counts).reduce((sum, count) => sum + count);
    });
  }
}

async function bulk(
  app: App,
  study: BenchStudy,
  measure: Measure,
  name: string,
  request: Omit<BulkRequest, 'studyId'>,
  undo: boolean,
): Promise<void> {
  const { studyId } = study;
  const { scope } = request;
  const actor = scope === 'mine' ? study.annotator : study.pi;
  async function ended(): Promise<{ id: string; changed: number; restored: number }> {
    for (; ; await sleep(250)) {
      const [latest] = (await listBulkActions.run(app, actor, { studyId, scope })).bulkActions;
      if (latest.state === 'failed') throw new Error('The bulk action failed.');
      if (latest.state === 'done' || latest.state === 'undone') return latest;
    }
  }
  await measure(`${scope}: ${name}`, () =>
    startBulkAction
      .run(app, actor, { ...request, studyId })
      .then(ended)
      .then(({ changed }) => changed),
  );
  if (!undo) return;
  const { id: bulkActionId } = await ended();
  await measure(`${scope}: undo that`, () =>
    undoBulkAction
      .run(app, actor, { studyId, bulkActionId })
      .then(ended)
      .then(({ restored }) => restored),
  );
}

async function release(app: App, { studyId, pi }: BenchStudy, measure: Measure): Promise<void> {
  let releaseId = '';
  await measure('freeze a release', async () => {
    ({ releaseId } = await createRelease.run(app, pi, { studyId, name: 'All', withUnreviewed: true }));
    for (; ; await sleep(700)) {
      const [{ state, counts }] = (await listReleases.run(app, pi, { studyId })).releases;
      if (state === 'failed') throw new Error('The release failed.');
      if (state === 'frozen')
        return Object.values(counts)
          .flatMap((ofKind) => Object.values(ofKind))
          .reduce((sum, count) => sum + count);
    }
  });
  await measure(
    'export it',
    async () => (await (await exportRelease.run(app, pi, { studyId, releaseId })).arrayBuffer()).byteLength,
  );
}

async function run(dataFolder: string, databaseUrl: string | null): Promise<Row[]> {
  const app = await openApp({ ...readConfig(), dataFolder, databaseUrl, demo: 'off' }, runHere);
  const rows: Row[] = [];
  try {
    const study = await benchStudy(app, 'Curation benchmark', Number(options.items));
    const save = await saver(app);
    await save();
    const measure: Measure = async (task, work) => {
      const started = performance.now();
      const done = work().then((size) => ({ size, seconds: (performance.now() - started) / 1000 }));
      const saves: number[] = [];
      while (!(await Promise.race([done, sleep(250)]))) {
        const sent = performance.now();
        await save();
        saves.push(performance.now() - sent);
      }
      const saveP95Ms = saves.sort((a, b) => a - b).at(Math.ceil(0.95 * saves.length) - 1) ?? null;
      rows.push({ database: databaseUrl ? 'server' : 'embedded', task, ...(await done), saveP95Ms });
      printProgress(JSON.stringify(rows.at(-1)));
    };
    const parts = options.parts.split(',');
    const flagged = {
      action: 'rejected',
      reason: 'Wrong side',
      filter: { search: '', flag: 'sideConflict' },
    } as const;
    const all = { action: 'accepted', reason: '', filter: { search: '', status: 'open' } } as const;
    if (parts.includes('search')) await searches(app, study, measure);
    for (const scope of ['study', 'mine'] as const)
      if (parts.includes('flagged'))
        await bulk(app, study, measure, 'reject the side conflicts', { ...flagged, scope }, true);
    for (const scope of ['study', 'mine'] as const) {
      if (!parts.includes(scope)) continue;
      await bulk(app, study, measure, 'accept all', { ...all, scope }, false);
      const actor = scope === 'mine' ? study.annotator : study.pi;
      await measure(
        `${scope}: count all, once judged`,
        async () => (await countQuestions.run(app, actor, { studyId: study.studyId, scope })).counts.accepted,
      );
    }
    if (parts.includes('release')) await release(app, study, measure);
    return rows;
  } finally {
    await app.close();
  }
}

async function runAfresh(kind: DatabaseKind): Promise<Row[]> {
  const { url, drop } = await emptyDatabase(kind);
  const folder = await mkdtemp(path.join(tmpdir(), 'deltaread-bench-'));
  try {
    return await run(folder, url);
  } finally {
    await drop();
    await rm(folder, { recursive: true });
  }
}

const rows: Row[] = [];
if (options.data) rows.push(...(await run(options.data, readConfig().databaseUrl)));
else for (const kind of DATABASE_KINDS) rows.push(...(await runAfresh(kind)));

printResult(
  options,
  { items: Number(options.items), cpu: cpus()[0].model, cores: cpus().length, load: loadavg()[0], rows },
  () =>
    formatTable(
      ['Database', 'Task', 'Seconds', 'Size', 'Save p95, ms'],
      rows.map(({ database, task, seconds, size, saveP95Ms }) => [
        database,
        task,
        seconds.toFixed(2),
        size,
        saveP95Ms?.toFixed(0) ?? '',
      ]),
    ),
);
