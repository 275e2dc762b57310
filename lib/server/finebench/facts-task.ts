import { z } from 'zod';
import { FINEBENCH_TASKS } from '@/lib/contracts/finebench';
import type { Report } from '@/lib/domain/benchmarks/delta/change-event';
import { FINEBENCH_VERSIONS } from '@/lib/domain/benchmarks/finebench/detail';
import { extractFacts } from '@/lib/domain/benchmarks/finebench/extract-facts';
import { keysOf } from '@/lib/domain/benchmarks/finebench/frequencies';
import type { Observation } from '@/lib/domain/benchmarks/finebench/observation';
import { askFacts, FACTS_PROMPT_VERSION } from '@/lib/domain/benchmarks/finebench/prompts/ask-facts';
import type { FineSchema } from '@/lib/domain/benchmarks/finebench/schema';
import type { Timepoint } from '@/lib/domain/imaging/volume';
import { storableJson } from '../leaderboard/run-store';
import type { TextTask } from '../text/text-task';
import { newestVersion, studySchema } from './schema';
import { distinctReports, reportOfUnit, sourceReports, unitOf } from './source-reports';

interface Facts {
  observations: Observation[];
  keys: string[];
}

const withKeys = (observations: Observation[]): Facts => ({ observations, keys: keysOf(observations) });

/** Reads the triples of each report that has none; with `again`, also of those that another engine or lexicon read. */
export const factsTask: TextTask<{ again: boolean }, { report: Report; schema: FineSchema }, Facts> = {
  name: FINEBENCH_TASKS.facts,
  options: z.object({ again: z.boolean().default(false) }),
  async units(db, { studyId, options, provenance }) {
    const reports = await db.$queryRaw<{ caseId: string; timepoint: Timepoint }[]>`
      SELECT r."caseId", r.timepoint::text FROM (${distinctReports(studyId)}) r
      LEFT JOIN "ReportFacts" f ON f."caseId" = r."caseId" AND f.timepoint = r.timepoint
      WHERE f."caseId" IS NULL OR (${options.again} AND f.provenance <> ${JSON.stringify(provenance)}::jsonb)
      ORDER BY r.number, r.timepoint`;
    return reports.map(unitOf);
  },
  async load({ prisma }, { studyId }, units) {
    const schema = await studySchema(prisma, studyId, await newestVersion(prisma, studyId));
    const reports = await sourceReports(
      prisma,
      units.map(({ caseId }) => caseId),
    );
    return units.map(({ key }) => {
      const report = reports.get(key);
      return report ? { report, schema } : null;
    });
  },
  builtIn: {
    version: FINEBENCH_VERSIONS.facts,
    run: ({ report }, { lexicon }) => withKeys(extractFacts(report, lexicon)),
  },
  model: {
    promptVersion: FACTS_PROMPT_VERSION,
    run: async ({ report, schema }, model, { lexicon }) =>
      withKeys(await askFacts(report, schema, model.ask, lexicon)),
  },
  async store(tx, { provenance }, results) {
    const rows = results.map(({ unit, input, output }) => ({
      ...reportOfUnit(unit),
      ...input.report,
      ...output,
    }));
    // Meanwhile the case may have been turned round or withdrawn.
    await tx.$executeRaw`
      INSERT INTO "ReportFacts" ("caseId", timepoint, "studyId", "caseNumber", observations, provenance, keys)
      SELECT c.id, x.timepoint, c."studyId", c.number, x.observations, ${JSON.stringify(provenance)}::jsonb, x.keys
      FROM jsonb_to_recordset(${storableJson(rows)}::jsonb)
        AS x("caseId" text, timepoint "Timepoint", findings text, impression text, observations jsonb, keys text[])
      JOIN "SourceReport" r USING ("caseId", timepoint, findings, impression) JOIN "Case" c ON c.id = x."caseId"
      ON CONFLICT ("caseId", timepoint) DO UPDATE
      SET observations = excluded.observations, provenance = excluded.provenance, keys = excluded.keys, "builtWith" = NULL`;
  },
};
