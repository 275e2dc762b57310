import { ApiError } from '@/lib/contracts/api-error';
import { resultsApi } from '@/lib/contracts/results';
import { responseFields, type ResponseField } from '@/lib/domain/study/response-fields';
import { writeCsv, type Cell } from '@/lib/formats/tables/write-csv';
import { audit } from '../audit';
import { requirePi } from '../auth/permissions';
import { defineUseCase } from '../use-case';
import { casesWithheldFrom, studyReads, type LatestResponse, type Read } from './study-reads';

const FORMAT_VERSION = 1;

/** Scripts depend on these: add a column at the end, and never rename one. */
const COLUMNS: Record<string, (read: Read, response: LatestResponse, field: ResponseField) => Cell> = {
  case: (read) => read.caseLabel,
  patient: (read) => read.patient,
  reader: (read) => read.reader.name,
  role: (read) => read.role,
  read_state: (read) => read.state,
  item_kind: (_, response) => response.content.kind,
  field: (_read, _response, field) => field.field,
  shown: (_read, _response, field) => field.shown,
  shown_type: (_read, _response, field) => field.shownType,
  value: (_read, _response, field) => field.value,
  type: (_read, _response, field) => field.type,
  text: (_read, _response, field) => field.text,
  side: (_read, _response, field) => field.side,
  unit: (_read, _response, field) => field.unit,
  reference_answer: (_, response) => response.referenceAnswer,
  deltamed_shown: (read) => read.aided,
  synthetic_case: (read) => read.synthetic,
  simulated_reader: (read) => read.reader.kind === 'simulated',
  saved_at: (_, response) => response.savedAt.toISOString(),
  reader_id: (read) => read.reader.id,
  item_id: (_, response) => response.itemId,
  item_version: (_, response) => response.version,
  revision: (_, response) => response.revision,
  protocol_version: (read) => read.protocolVersion,
  format_version: () => FORMAT_VERSION,
};

export const exportResponses = defineUseCase(resultsApi.exportCsv, async (app, actor, { studyId }) => {
  const { study } = await requirePi(app.prisma, actor, studyId);
  const { size: unread } = await casesWithheldFrom(app.prisma, actor, studyId);
  // Refused whole, because a file that silently lacks cases would be analysed as complete.
  if (unread > 0) {
    throw new ApiError(
      'forbidden',
      `You are a reader in this study. Submit your remaining reads (${unread}) to export.`,
    );
  }
  const rows = (await studyReads(app.prisma, studyId)).flatMap((read) =>
    read.responses.flatMap((response) =>
      responseFields(response.content, read.protocol.rubric, response.value).map((field) =>
        Object.values(COLUMNS).map((cell) => cell(read, response, field)),
      ),
    ),
  );
  await audit(app.prisma, actor, {
    action: 'study.export',
    subjectId: studyId,
    studyId,
    detail: { rows: rows.length },
  });
  const name = study.name.normalize('NFKD').replace(/\W+/g, '-').replace(/^-|-$/g, '') || 'study';
  return new Response(writeCsv(Object.keys(COLUMNS), rows), {
    headers: {
      'content-type': 'text/csv; charset=utf-8',
      'content-disposition': `attachment; filename="${name}-responses.csv"`,
    },
  });
});
