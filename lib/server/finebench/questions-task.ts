import { createHash } from 'node:crypto';
import { z } from 'zod';
import { FINEBENCH_TASKS } from '@/lib/contracts/finebench';
import { observationsSchema } from '@/lib/contracts/finebench-format';
import { textProvenanceSchema } from '@/lib/contracts/text-jobs';
import type { Report } from '@/lib/domain/benchmarks/delta/change-event';
import {
  buildQuestions,
  normalQuestion,
  type BuiltQuestion,
} from '@/lib/domain/benchmarks/finebench/build-questions';
import { FINEBENCH_VERSIONS } from '@/lib/domain/benchmarks/finebench/detail';
import type { FineSchema } from '@/lib/domain/benchmarks/finebench/schema';
import { groupBy } from '@/lib/domain/group-by';
import type { TextProvenance } from '@/lib/domain/text-provenance';
import { settleQueuedCases } from '../adjudication/settle';
import { lockStudy, type Transaction } from '../db/transaction';
import { addMadeItems, type MadeItem } from '../text/made-items';
import type { Result, TextTask } from '../text/text-task';
import { newestVersion, studySchema } from './schema';
import { reportKeyOf, reportOfUnit, sourceReports, unitOf } from './source-reports';

interface Input {
  report: Report;
  /** Parsed on the thread. */
  observations: unknown;
  /** Of the facts. */
  provenance: TextProvenance;
  schema: FineSchema;
  schemaVersion: number;
}

const PREFIX = 'finebench facts';

function itemsOf({ unit, input, output }: Result<Input, BuiltQuestion[]>): MadeItem[] {
  const { caseId, timepoint } = reportOfUnit(unit);
  return output.map(({ answer, spans, support, ...question }) => {
    const wording = JSON.stringify([question.question, question.choices, answer]);
    return {
      caseId,
      importKey: `${PREFIX} ${timepoint} ${createHash('sha256').update(wording).digest('base64url')}`,
      content: { kind: 'finebench', timepoint, ...question },
      referenceAnswer: answer,
      support: support || undefined,
      detail: { kind: 'finebench', format: 1, schemaVersion: input.schemaVersion, spans },
    };
  });
}

/** A question that is built again stays as it was curated. One that no longer is, is retired. */
async function setValidity(tx: Transaction, results: Result<Input, BuiltQuestion[]>[]): Promise<void> {
  const rows = results.map((result) => {
    const { caseId, timepoint } = reportOfUnit(result.unit);
    return {
      caseId,
      prefix: `${PREFIX} ${timepoint} `,
      keys: itemsOf(result).map(({ importKey }) => importKey),
    };
  });
  await tx.$executeRaw`
    UPDATE "Item" i SET validity = (CASE WHEN i."importKey" = ANY(x.keys) THEN 'current' ELSE 'retired' END)::"Validity"
    FROM jsonb_to_recordset(${JSON.stringify(rows)}::jsonb) AS x("caseId" text, prefix text, keys text[])
    WHERE i."caseId" = x."caseId" AND starts_with(i."importKey", x.prefix)`;
  await settleQueuedCases(
    tx,
    rows.map(({ caseId }) => caseId),
  );
}

/** Brings each report's questions into line with its facts and the newest schema. */
export const questionsTask: TextTask<object, Input, BuiltQuestion[]> = {
  name: FINEBENCH_TASKS.questions,
  options: z.object({}),
  async units(db, { studyId }) {
    const version = await newestVersion(db, studyId);
    const reports = await db.reportFacts.findMany({
      where: { studyId, OR: [{ builtWith: null }, { builtWith: { not: version } }] },
      select: { caseId: true, timepoint: true },
      orderBy: [{ caseNumber: 'asc' }, { timepoint: 'asc' }],
    });
    return reports.map(unitOf);
  },
  async load({ prisma }, { studyId }, units) {
    const schemaVersion = await newestVersion(prisma, studyId);
    const schema = await studySchema(prisma, studyId, schemaVersion);
    const caseIds = units.map(({ caseId }) => caseId);
    const reports = await sourceReports(prisma, caseIds);
    const rows = await prisma.reportFacts.findMany({
      where: { caseId: { in: caseIds } },
      omit: { keys: true },
    });
    const facts = new Map(rows.map((row) => [reportKeyOf(row), row]));
    return units.map(({ key }) => {
      const [report, found] = [reports.get(key), facts.get(key)];
      if (!report || !found) return null;
      return {
        report,
        observations: found.observations,
        provenance: textProvenanceSchema.parse(found.provenance),
        schema,
        schemaVersion,
      };
    });
  },
  builtIn: {
    version: FINEBENCH_VERSIONS.questions,
    run({ report, observations: stored, schema }, { lexicon }) {
      const observations = observationsSchema.parse(stored);
      return observations.some(({ isPresent }) => isPresent)
        ? buildQuestions(report, observations, schema, lexicon)
        : [normalQuestion()];
    },
  },
  async store(tx, { studyId }, results) {
    await lockStudy(tx, studyId);
    // Facts that were read again meanwhile wait for the next job.
    const rows = results.map(({ unit, input }) => ({
      ...reportOfUnit(unit),
      provenance: input.provenance,
      version: input.schemaVersion,
    }));
    const marked = await tx.$queryRaw<{ key: string }[]>`
      UPDATE "ReportFacts" f SET "builtWith" = x.version
      FROM jsonb_to_recordset(${JSON.stringify(rows)}::jsonb) AS x("caseId" text, timepoint "Timepoint", provenance jsonb, version int)
      WHERE f."caseId" = x."caseId" AND f.timepoint = x.timepoint AND f.provenance = x.provenance
      RETURNING f."caseId" || ' ' || f.timepoint AS key`;
    const current = results.filter(({ unit }) => marked.some(({ key }) => key === unit.key));
    await setValidity(tx, current);
    // A question's origin is the engine that read its answer.
    for (const alike of groupBy(current, ({ input }) => JSON.stringify(input.provenance)).values())
      await addMadeItems(tx, { studyId, provenance: alike[0].input.provenance }, alike.flatMap(itemsOf));
  },
};
