import { goldAnswersSchema } from '@/lib/contracts/protocol';
import { readingApi, type Assignment, type Feedback } from '@/lib/contracts/reading';
import { markAgainstGold } from '@/lib/domain/study/gold';
import { requireReadsLocked } from '../auth/permissions';
import { caseLabel, readState } from '../cases/case-facts';
import type { Transaction } from '../db/transaction';
import { withAttention } from '../delta/attention';
import { caseImages } from '../images/case-images';
import { openingOf } from '../images/opening';
import { currentProtocol } from '../studies/protocols';
import { lockOwnReads } from '../studies/unblinding';
import { defineUseCase } from '../use-case';
import { flagOf } from './flags';
import { requireAssignment, type OwnAssignment } from './own-assignment';
import { readItems, type StoredReadItem } from './read-items';
import { whyFinal } from './reopening';
import { nextPosition, nextRead, previousRead, progressOf } from './turns';

async function feedbackOn(
  db: Transaction,
  read: OwnAssignment,
  items: StoredReadItem[],
): Promise<Feedback | null> {
  if (read.purpose !== 'calibration' || !read.submittedAt) return null;
  const gold = await db.goldCase.findUnique({ where: { caseId: read.caseId } });
  if (!gold) return null;
  const answers = goldAnswersSchema.parse(gold.answers).byItemVersion;
  return {
    explanation: gold.explanation,
    marks: items.flatMap(({ versionId, content, response }) =>
      response && versionId in answers
        ? markAgainstGold(content, read.protocol.rubric, answers[versionId], response.value)
        : [],
    ),
  };
}

/** A later note would give the outcome away, so without a date to stop at there are none. */
async function notesFor(
  db: Transaction,
  read: OwnAssignment,
  until: string | null | undefined,
): Promise<Assignment['notes']> {
  if (read.protocol.clinicalNotes === 'off' || !until) return [];
  return db.clinicalNote.findMany({
    where: { patient: { cases: { some: { id: read.caseId } } }, date: { lte: until } },
    orderBy: [{ date: 'asc' }, { text: 'asc' }],
  });
}

async function placeOf(
  db: Transaction,
  read: OwnAssignment,
): Promise<Pick<Assignment, 'label' | 'progress' | 'previousAssignmentId' | 'nextAssignmentId'>> {
  const { studyId, readerId, position, purpose } = read;
  const place =
    position > 0 ? read : { ...read, drawn: 0, position: await nextPosition(db, studyId, readerId) };
  const isRead = purpose !== 'preview';
  return {
    label: caseLabel({ number: place.position }),
    progress: isRead ? await progressOf(db, studyId, readerId) : { submitted: 0, total: 0 },
    previousAssignmentId: isRead ? await previousRead(db, studyId, readerId, place) : null,
    nextAssignmentId: isRead ? await nextRead(db, studyId, readerId, place) : null,
  };
}

export const getAssignment = defineUseCase(
  readingApi.assignment,
  async ({ prisma }, actor, { assignmentId }) => {
    const read = await requireAssignment(prisma, actor, assignmentId);
    const { id, studyId, role, protocol, purpose } = read;
    if (purpose === 'preview' && (await currentProtocol(prisma, studyId)).design)
      await lockOwnReads(prisma, studyId, read.readerId);
    if (purpose === 'preview' && role === 'annotator')
      await requireReadsLocked(prisma, actor, studyId, 'answers');
    const images = await caseImages(prisma, openingOf(read));
    const items = await readItems(prisma, read);
    return {
      ...images,
      ...(protocol.sourceReports === 'off' &&
        role === 'physician' && { sourceReports: { baseline: null, followup: null } }),
      ...(await placeOf(prisma, read)),
      id,
      studyId,
      role,
      protocol: read.design?.role === role ? protocol : { ...protocol, instructions: '' },
      items: await withAttention(prisma, read, items),
      studyName: (await prisma.study.findUniqueOrThrow({ where: { id: studyId }, select: { name: true } }))
        .name,
      mode: purpose === 'calibration' || purpose === 'preview' ? purpose : ('read' as const),
      state: readState(read),
      notes: await notesFor(prisma, read, (images.scans.followup ?? images.scans.baseline)?.facts.date),
      scanChanged: read.scanChangedAt !== null,
      flag: flagOf(read),
      unaidedLocked: read.unaidedLockedAt !== null,
      whyFinal: await whyFinal(prisma, read),
      feedback: await feedbackOn(prisma, read, items),
    };
  },
);
