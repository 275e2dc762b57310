import { exclusionSchema } from '@/lib/contracts/cohort';
import { PATIENT_ROWS_PER_PAGE, patientsApi } from '@/lib/contracts/patients';
import { audit } from '../audit';
import { requirePi, requireUnblinded } from '../auth/permissions';
import { defineUseCase } from '../use-case';
import { caseLabel } from './case-facts';
import { isOrderedByHand } from './correct-order';

export const FLAGGED = { scanChangedAt: { not: null }, withdrawnAt: null };

export const listPatients = defineUseCase(
  patientsApi.list,
  async (app, actor, { studyId, page, search, withKey }) => {
    await (withKey
      ? requireUnblinded(app.prisma, actor, studyId, 'identities')
      : requirePi(app.prisma, actor, studyId));
    // Prisma passes these on to LIKE as they are.
    const matches = { contains: search.replace(/[\\%_]/g, '\\$&'), mode: 'insensitive' as const };
    const where = {
      studyId,
      OR: [{ pseudonym: matches }, ...(withKey ? [{ key: { sourceId: matches } }] : [])],
    };
    const rows = await app.prisma.patient.findMany({
      where,
      orderBy: { number: 'asc' },
      skip: (page - 1) * PATIENT_ROWS_PER_PAGE,
      take: PATIENT_ROWS_PER_PAGE,
      include: {
        key: true,
        exams: { orderBy: { position: 'asc' }, include: { scans: { select: { version: true } } } },
        cases: {
          orderBy: { number: 'asc' },
          include: {
            baselineExam: { select: { date: true } },
            followupExam: { select: { date: true } },
            assignments: { where: FLAGGED, select: { id: true } },
          },
        },
        notes: { select: { id: true } },
      },
    });
    if (withKey)
      await audit(app.prisma, actor, {
        action: 'key.view',
        subjectId: studyId,
        studyId,
        detail: { patients: rows.length },
      });
    return {
      total: await app.prisma.patient.count({ where }),
      patients: rows.map(({ pseudonym, split, key, exams, cases, notes }) => ({
        pseudonym,
        split,
        key: withKey ? key : null,
        exams: exams.map(({ date, scans, excluded }) => ({
          date,
          scanVersion: Math.max(0, ...scans.map(({ version }) => version)) || null,
          excluded: exclusionSchema.nullable().parse(excluded),
        })),
        cases: cases.map((found) => ({
          id: found.id,
          label: caseLabel(found),
          flaggedReads: found.assignments.length,
          followupExamId: isOrderedByHand(found.baselineExam, found.followupExam)
            ? found.followupExamId
            : null,
        })),
        clinicalNotes: notes.length,
      })),
    };
  },
);
