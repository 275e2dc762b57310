import { ApiError } from '@/lib/contracts/api-error';
import { curationApi } from '@/lib/contracts/curation';
import { closestSentence } from '@/lib/domain/curation/support';
import { requireReadsLocked } from '../auth/permissions';
import { itemKeyOf } from '../reading/item-key';
import { requireAssignment } from '../reading/own-assignment';
import { readItems } from '../reading/read-items';
import { defineUseCase } from '../use-case';
import { caseItems, checkedQuestions, importedVersion } from './case-items';

export const getQuestionNotes = defineUseCase(curationApi.notes, async (app, actor, { assignmentId }) => {
  const assignment = await requireAssignment(app.prisma, actor, assignmentId);
  const { role, caseId, protocol } = assignment;
  if (role !== 'annotator')
    throw new ApiError('forbidden', 'These notes give the answers away, so only an annotator gets them.');
  if (assignment.purpose === 'preview')
    await requireReadsLocked(app.prisma, actor, assignment.studyId, 'answers');
  const reports =
    protocol.sourceReports === 'on' ? await app.prisma.sourceReport.findMany({ where: { caseId } }) : [];
  const shown = new Set((await readItems(app.prisma, assignment)).map(({ id }) => id));
  const notes = checkedQuestions(await caseItems(app.prisma, [caseId]))
    .filter(({ item }) => shown.has(itemKeyOf(assignment, importedVersion(item).id)))
    .map(({ item, question: { content, answer, support }, flags }) => {
      const report = reports.find(({ timepoint }) => timepoint === content.timepoint);
      const guess = support === null && report ? closestSentence(report, content.question, answer) : null;
      return {
        id: itemKeyOf(assignment, importedVersion(item).id),
        support: support ?? guess,
        isGuessed: guess !== null,
        flags,
      };
    });
  return { notes };
});
