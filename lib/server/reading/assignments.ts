import { API_ROOT, requestFor } from '@/lib/contracts/endpoint';
import { gridSchema, registrationQualitySchema, scanFactsSchema } from '@/lib/contracts/imaging';
import { readingApi, type ReadScan } from '@/lib/contracts/reading';
import type { Timepoint } from '@/lib/domain/imaging/volume';
import { requireStudy } from '../auth/permissions';
import { caseLabel, intervalDays, readState } from '../cases/case-facts';
import type { Scan } from '../db/generated/client';
import { defineUseCase } from '../use-case';
import { scanKeyOf } from './images';
import { ownAssignments, requireAssignment } from './own-assignment';
import { readItems } from './read-items';

export const getWorklist = defineUseCase(readingApi.worklist, async (app, actor, { studyId }) => {
  await requireStudy(app.prisma, actor, studyId);
  const dated = { select: { facts: true } };
  const assignments = await app.prisma.assignment.findMany({
    where: { ...ownAssignments(actor), case: { studyId } },
    include: { case: { select: { number: true, baseline: dated, followup: dated } } },
    orderBy: { position: 'asc' },
  });
  return {
    assignments: assignments.map((assignment) => ({
      id: assignment.id,
      label: caseLabel(assignment.case),
      state: readState(assignment),
      intervalDays: intervalDays(assignment.case),
      savedAt: assignment.savedAt?.toISOString() ?? null,
    })),
  };
});

function readScan(assignmentId: string, scan: Scan | null): ReadScan | null {
  if (!scan) return null;
  return {
    grid: gridSchema.parse(scan.grid),
    facts: scanFactsSchema.parse(scan.facts),
    framesUrl: `${API_ROOT}/assignments/${assignmentId}/scans/${scanKeyOf(assignmentId, scan.id)}/frames`,
  };
}

export const getAssignment = defineUseCase(readingApi.assignment, async (app, actor, { assignmentId }) => {
  const assignment = await requireAssignment(app.prisma, actor, assignmentId);
  const shown = await app.prisma.case.findUniqueOrThrow({
    where: { id: assignment.caseId },
    include: { study: true, baseline: true, followup: true, sourceReports: true },
  });
  const reportOf = (timepoint: Timepoint): (typeof shown.sourceReports)[number] | null =>
    shown.sourceReports.find((report) => report.timepoint === timepoint) ?? null;
  const { url } = requestFor(readingApi.registration, { assignmentId });
  return {
    ...assignment,
    studyName: shown.study.name,
    label: caseLabel(shown),
    synthetic: shown.synthetic,
    state: readState(assignment),
    intervalDays: intervalDays(shown),
    scans: {
      baseline: readScan(assignmentId, shown.baseline),
      followup: readScan(assignmentId, shown.followup),
    },
    registration: shown.registrationHash
      ? { ...registrationQualitySchema.parse(shown.registrationQuality), url }
      : null,
    sourceReports: { baseline: reportOf('baseline'), followup: reportOf('followup') },
    items: await readItems(app.prisma, assignment),
  };
});
