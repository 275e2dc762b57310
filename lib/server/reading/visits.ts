import { z } from 'zod';
import { readingApi } from '@/lib/contracts/reading';
import { defineUseCase } from '../use-case';
import { lockAssignment } from './own-assignment';

const visitsSchema = z.record(z.string(), z.int()).nullable();
const MAX_VISITS = 1000;
/** For the time between a page's first paint and its first report. */
const SLACK_SECONDS = 5;

/** A report may come late, from a computer that was offline, so a submitted read still takes one. */
export const reportVisit = defineUseCase(
  readingApi.reportVisit,
  (app, actor, { assignmentId, visitId, seconds }) =>
    app.prisma.$transaction(async (tx) => {
      const { openedAt, submittedAt, ...read } = await lockAssignment(tx, actor, assignmentId);
      const visits = new Map(Object.entries(visitsSchema.parse(read.visits) ?? {}));
      if (seconds <= (visits.get(visitId) ?? 0) || visits.size > MAX_VISITS) return {};
      visits.set(visitId, seconds);
      const elapsedSeconds = Math.round((Number(submittedAt ?? new Date()) - Number(openedAt)) / 1000);
      const reported = [...visits.values()].reduce((sum, one) => sum + one, 0);
      await tx.assignment.update({
        where: { id: assignmentId },
        data: {
          visits: Object.fromEntries(visits),
          activeSeconds: Math.min(reported, elapsedSeconds + SLACK_SECONDS),
        },
      });
      return {};
    }),
);
