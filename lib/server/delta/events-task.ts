import { z } from 'zod';
import type { Report } from '@/lib/domain/benchmarks/delta/change-event';
import { VERSIONS } from '@/lib/domain/benchmarks/delta/engine';
import { extractEvents, type ExtractedEvent } from '@/lib/domain/benchmarks/delta/extract-events';
import { askEvents, EVENTS_PROMPT_VERSION } from '@/lib/domain/benchmarks/delta/prompts/ask-events';
import { lockStudy } from '../db/transaction';
import { addMadeItems } from '../text/made-items';
import type { TextTask } from '../text/text-task';
import { AWAITS_EVENTS, caseUnits, differenceReports, idsOf } from './reference-items';

/** Gives each difference report that has no list of events its list. */
export const eventsTask: TextTask<object, Report & { itemId: string }, ExtractedEvent[]> = {
  name: 'delta-events',
  options: z.object({}),
  units: (db, { studyId }) => caseUnits(db, { studyId, ...AWAITS_EVENTS }),
  async load({ prisma }, _, units) {
    const reports = await differenceReports(prisma, { id: idsOf(units), ...AWAITS_EVENTS });
    return units.map(({ caseId }) => reports.get(caseId) ?? null);
  },
  builtIn: {
    version: VERSIONS['built-in-events'],
    run: (report, { lexicon }) => extractEvents(report, lexicon).events,
  },
  model: {
    promptVersion: EVENTS_PROMPT_VERSION,
    run: (report, model, { lexicon }) => askEvents(report, model.ask, lexicon),
  },
  async store(tx, job, results) {
    await lockStudy(tx, job.studyId);
    // Meanwhile the report may have been discarded, or a list imported.
    const units = results.map(({ unit }) => unit);
    const reports = await differenceReports(tx, { id: idsOf(units), ...AWAITS_EVENTS });
    const items = results
      .filter(({ unit, input }) => reports.get(unit.caseId)?.itemId === input.itemId)
      .map(({ unit: { caseId }, output }) => ({
        caseId,
        importKey: 'events',
        content: { kind: 'events' as const, events: output.map(({ type, text }) => ({ type, text })) },
        referenceAnswer: null,
        detail: { kind: 'events' as const, format: 1 as const, events: output },
      }));
    await addMadeItems(tx, job, items);
  },
};
