import { resultsApi } from '@/lib/contracts/results';
import { EXCLUSION_LABELS } from '@/lib/domain/cohort/cohort';
import type { ResponseField } from '@/lib/domain/study/response-fields';
import { writeCsv, type Cell } from '@/lib/formats/tables/write-csv';
import type { App } from '../app';
import { audit } from '../audit';
import type { Actor } from '../auth/actor';
import { requireReadsLocked, requireUnblinded } from '../auth/permissions';
import { caseLabel, readState } from '../cases/case-facts';
import { exclusionsIn } from '../cases/cohort-checks';
import type { Study } from '../db/generated/client';
import { defineUseCase } from '../use-case';
import { storedMetrics, withStudy } from './refresh';
import { readsOfCases, sawDeltaMed, type ShownRead, type ShownResponse } from './study-reads';

const FORMAT_VERSION = 1;
/** Few enough that a reader's save never waits long behind one batch. */
const ROWS_PER_BATCH = 500;

/** Scripts depend on these: add a column at the end, and never rename one. */
const COLUMNS: Record<string, (read: ShownRead, response: ShownResponse, field: ResponseField) => Cell> = {
  case: (read) => caseLabel(read.case),
  patient: (read) => read.case.patient.pseudonym,
  reader: (read) => read.reader.name,
  role: (read) => read.role,
  read_state: (read) => read.withdrawal ?? readState(read),
  purpose: (read) => read.purpose,
  item_kind: (_, response) => response.content.kind,
  model: (_, response) => response.model,
  field: (_read, _response, field) => field.field,
  shown: (_read, _response, field) => field.shown,
  shown_type: (_read, _response, field) => field.shownType,
  value: (_read, _response, field) => field.value,
  type: (_read, _response, field) => field.type,
  text: (_read, _response, field) => field.text,
  side: (_read, _response, field) => field.side,
  unit: (_read, _response, field) => field.unit,
  evidence: (_read, _response, field) => field.evidence && JSON.stringify(field.evidence),
  reference_answer: (_, response) => response.referenceAnswer,
  stage: (_, response) => response.stage,
  deltamed_shown: sawDeltaMed,
  flag: (read) => read.flagReason,
  active_seconds: (read) => read.activeSeconds,
  synthetic_case: (read) => read.case.synthetic,
  simulated_reader: (read) => read.reader.kind === 'simulated',
  saved_at: (_, response) => response.savedAt.toISOString(),
  reader_id: (read) => read.reader.id,
  item_id: (_, response) => response.itemId,
  item_version: (_, response) => response.version,
  revision: (_, response) => response.revision,
  protocol_version: (read) => read.protocol.version,
  format_version: () => FORMAT_VERSION,
};

async function* csvOf({ prisma }: App, studyId: string): AsyncGenerator<Uint8Array> {
  const header = Object.keys(COLUMNS);
  const headerBytes = Buffer.from(writeCsv(header, []));
  yield headerBytes;
  for (let after = 0, take = 2; ;) {
    const where = { studyId, number: { gt: after } };
    const cases = await prisma.case.findMany({
      where,
      select: { id: true, number: true },
      orderBy: { number: 'asc' },
      take,
    });
    if (cases.length === 0) return;
    const rows = (
      await readsOfCases(
        prisma,
        cases.map(({ id }) => id),
      )
    ).flatMap((read) =>
      read.responses.flatMap((response) =>
        response.fields.map((field) => Object.values(COLUMNS).map((cell) => cell(read, response, field))),
      ),
    );
    if (rows.length > 0) yield Buffer.from(writeCsv(header, rows)).subarray(headerBytes.length);
    after = cases[cases.length - 1].number;
    take = Math.max(1, Math.min(2 * take, 100, Math.floor((take * ROWS_PER_BATCH) / rows.length)));
  }
}

function streamOf(chunks: AsyncGenerator<Uint8Array>): ReadableStream<Uint8Array> {
  return new ReadableStream({
    async pull(controller) {
      const next = await chunks.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
  });
}

/** An export holds peers' reads, reference answers and model names. */
async function beginExport(app: App, actor: Actor, studyId: string, what: string): Promise<Study> {
  const { study } = await requireUnblinded(app.prisma, actor, studyId);
  await requireReadsLocked(app.prisma, actor, studyId, 'answers');
  await audit(app.prisma, actor, { action: 'study.export', subjectId: studyId, studyId, detail: { what } });
  return study;
}

function download(body: BodyInit, type: string, study: Study, ending: string): Response {
  const name = study.name.normalize('NFKD').replace(/\W+/g, '-').replace(/^-|-$/g, '') || 'study';
  const headers = { 'content-type': type, 'content-disposition': `attachment; filename="${name}-${ending}"` };
  return new Response(body, { headers });
}

export const exportResponses = defineUseCase(resultsApi.exportCsv, async (app, actor, { studyId }) => {
  const study = await beginExport(app, actor, studyId, 'responses');
  return download(streamOf(csvOf(app, studyId)), 'text/csv; charset=utf-8', study, 'responses.csv');
});

export const exportBundle = defineUseCase(resultsApi.bundle, async (app, actor, { studyId, ...query }) => {
  const study = await beginExport(app, actor, studyId, 'bundle');
  const metrics = await storedMetrics(app.prisma, studyId);
  const exams = {
    total: await app.prisma.exam.count({ where: { patient: { studyId } } }),
    excluded: (await exclusionsIn(app.prisma, studyId)).map(({ reason, exams }) => ({
      label: EXCLUSION_LABELS[reason],
      count: exams,
    })),
  };
  const zip = await withStudy(app, study, (desk, facts) =>
    desk.bundle({ ...facts, studyId, query, metrics }, exams),
  );
  return download(zip, 'application/zip', study, 'publication.zip');
});
