import { z } from 'zod';
import { askValidation, PROMPT_VERSIONS } from '@/lib/domain/benchmarks/spatialvqa/prompts';
import {
  BUILT_IN_VALIDATOR_VERSION,
  hasFailed,
  validateBuiltIn,
  type ToValidate,
  type Validation,
  type ValidationDetail,
} from '@/lib/domain/benchmarks/spatialvqa/validate';
import { caseItems, importedVersion } from '../curation/case-items';
import { storableJson } from '../leaderboard/run-store';
import type { TextTask } from '../text/text-task';

/** It checks a question as it was imported or generated, which is what annotators judge. */
export const validateTask: TextTask<{ again: boolean }, ToValidate, Validation> = {
  name: 'spatialvqa-validate',
  options: z.object({ again: z.boolean().default(false) }),
  units: (db, { studyId, options }) => db.$queryRaw`
    SELECT i.id AS key, i."caseId" FROM "Item" i JOIN "Case" c ON c.id = i."caseId"
    WHERE c."studyId" = ${studyId} AND i.kind = 'spatialvqa' AND i.curation <> 'rejected'
      AND (${options.again} OR i.detail IS NULL)
    ORDER BY c.number, i.position`,
  async load({ prisma }, _, units) {
    const caseIds = [...new Set(units.map(({ caseId }) => caseId))];
    const items = new Map((await caseItems(prisma, caseIds)).map((item) => [item.id, item]));
    const reports = await prisma.sourceReport.findMany({ where: { caseId: { in: caseIds } } });
    return units.map(({ key, caseId }) => {
      const item = items.get(key);
      const { content, answer } = item ? importedVersion(item) : {};
      if (content?.kind !== 'spatialvqa' || !answer) return null;
      const report = reports.find((each) => each.caseId === caseId && each.timepoint === content.timepoint);
      return {
        question: content.question,
        answer,
        report: report ? { findings: report.findings, impression: report.impression } : null,
      };
    });
  },
  builtIn: {
    version: BUILT_IN_VALIDATOR_VERSION,
    run: (pair, { lexicon }) => validateBuiltIn(pair, lexicon),
  },
  model: { promptVersion: PROMPT_VERSIONS.validate, run: (pair, model) => askValidation(pair, model.ask) },
  async store(tx, { provenance }, results) {
    const rows = results.map(({ unit, output }) => ({
      id: unit.key,
      detail: { kind: 'spatialvqa', format: 1, ...output, by: provenance } satisfies ValidationDetail,
      flags: hasFailed(output) ? ['failedValidation'] : [],
    }));
    await tx.$executeRaw`
      UPDATE "Item" i SET detail = x.detail, flags = array_remove(i.flags, 'failedValidation') || x.flags
      FROM jsonb_to_recordset(${storableJson(rows)}::jsonb) AS x(id text, detail jsonb, flags text[])
      WHERE i.id = x.id`;
  },
};
