import { z } from 'zod';
import type { Report } from '@/lib/domain/benchmarks/delta/change-event';
import { VERSIONS } from '@/lib/domain/benchmarks/delta/engine';
import { extractEvents, type ExtractedEvent } from '@/lib/domain/benchmarks/delta/extract-events';
import { askEvents, EVENTS_PROMPT_VERSION } from '@/lib/domain/benchmarks/delta/prompts/ask-events';
import { editOf } from '@/lib/domain/benchmarks/delta/report-edit';
import { valueAs } from '@/lib/domain/study/response';
import { reviewItems } from '../adjudication/reviews';
import { lockStudy, type Transaction } from '../db/transaction';
import { addMadeItems } from '../text/made-items';
import type { TextTask, Unit } from '../text/text-task';
import { AWAITS_EVENTS, caseUnits, idsOf, own } from './reference-items';

interface Settled {
  itemId: string;
  report: Report;
  isEdited: boolean;
}

/** The reports, by case, in the wording that physicians have settled on, if they have. */
async function settledReports(
  db: Transaction,
  studyId: string,
  units: Unit[],
): Promise<Map<string, Settled>> {
  const waiting = await caseUnits(db, { id: idsOf(units), ...AWAITS_EVENTS });
  const items = await reviewItems(
    db,
    studyId,
    waiting.map(({ caseId }) => caseId),
  );
  return new Map(
    items.flatMap(({ id: itemId, caseId, source, physician: { version, outcome } }) => {
      if (version.content.kind !== 'report' || source !== null) return [];
      const edited = editOf(version.content, valueAs('report', outcome.value));
      return [[caseId, { itemId, report: edited ?? version.content, isEdited: edited !== null }]];
    }),
  );
}

/** Gives each difference report that has no list of events its list. */
export const eventsTask: TextTask<object, Settled, ExtractedEvent[]> = {
  name: 'delta-events',
  options: z.object({}),
  units: (db, { studyId }) => caseUnits(db, { studyId, ...AWAITS_EVENTS }),
  async load({ prisma }, { studyId }, units) {
    const reports = await settledReports(prisma, studyId, units);
    return units.map(({ caseId }) => reports.get(caseId) ?? null);
  },
  builtIn: {
    version: VERSIONS['built-in-events'],
    run: ({ report }, { lexicon }) => extractEvents(report, lexicon).events,
  },
  model: {
    promptVersion: EVENTS_PROMPT_VERSION,
    run: ({ report }, model, { lexicon }) => askEvents(report, model.ask, lexicon),
  },
  async store(tx, job, results) {
    await lockStudy(tx, job.studyId);
    // Meanwhile the report may have been discarded, or a list imported.
    const id = { in: results.map(({ input }) => input.itemId) };
    const reports = await tx.item.findMany({
      where: { id, case: { items: { none: own('events') } } },
      select: { id: true },
    });
    const items = results
      .filter(({ input }) => reports.some((report) => report.id === input.itemId))
      .map(({ unit: { caseId }, input, output }) => ({
        caseId,
        importKey: 'events',
        content: { kind: 'events' as const, events: output.map(({ type, text }) => ({ type, text })) },
        referenceAnswer: null,
        detail: {
          kind: 'events' as const,
          format: 1 as const,
          events: output,
          ...(input.isEdited && { editedReport: input.report }),
        },
      }));
    await addMadeItems(tx, job, items);
  },
};
