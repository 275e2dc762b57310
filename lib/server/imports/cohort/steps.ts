import path from 'node:path';
import { ApiError } from '@/lib/contracts/api-error';
import { cohortApi, surveySchema } from '@/lib/contracts/cohort';
import { audit } from '../../audit';
import { asJson } from '../../db/transaction';
import { defineUseCase } from '../../use-case';
import { enqueueImport, requireImport, requirePreview, tooLate } from '../require-import';
import { uploadName } from '../upload-name';
import { isCohort, requestOf, type StoredRequest } from './cohort-import';
import { allowedPath, requirePacs } from './sources';

export const analyseImport = defineUseCase(
  cohortApi.analyse,
  async (app, actor, { importId, ...request }) => {
    const { state } = await requireImport(app, actor, importId);
    if (state !== 'uploading') throw tooLate();
    if (request.pacsExams.length > 0) requirePacs(app);
    if (request.pacsExams.length > 0 && request.folder)
      throw new ApiError('invalid', 'Import from a folder or from the PACS, not both at once.');
    const cohort: StoredRequest['cohort'] = {
      ...request,
      folder: request.folder && (await allowedPath(app, actor, request.folder)),
      tables: await Promise.all(
        request.tables.map((table) =>
          actor.isOperator && !path.isAbsolute(table) ? uploadName(table) : allowedPath(app, actor, table),
        ),
      ),
      followLinks: actor.isOperator,
    };
    await enqueueImport(app, importId, 'uploading', { request: asJson({ cohort }) });
    return {};
  },
);

export const setOptions = defineUseCase(cohortApi.setOptions, async (app, actor, { importId, options }) => {
  const cohort = { ...requestOf(await requirePreview(app, actor, importId)), options };
  await enqueueImport(app, importId, 'preview', { request: asJson({ cohort }) });
  return {};
});

export const commitImport = defineUseCase(
  cohortApi.commit,
  async (app, actor, { importId, confirmOrder }) => {
    const { studyId, survey } = await requirePreview(app, actor, importId);
    const problem = surveySchema.parse(survey).tables.find((table) => table.problem)?.problem;
    if (problem)
      throw new ApiError('invalid', `${problem} Mend the table, map its columns, or leave it out.`);
    const patients = await app.prisma.importPatient.count({ where: { importId } });
    if (patients === 0) throw new ApiError('invalid', 'The import has no patient to store.');
    const unordered = await app.prisma.importPatient.count({ where: { importId, needsOrder: true } });
    if (unordered > 0 && !confirmOrder) {
      throw new ApiError(
        'conflict',
        `Patients whose exams have no dates to order them: ${unordered}. Confirm their order, since a reversal turns NEW into RESOLVED.`,
      );
    }
    await enqueueImport(app, importId, 'preview', { confirmed: true }, (tx) =>
      audit(tx, actor, {
        action: 'cohort.import',
        subjectId: importId,
        studyId,
        detail: { patients, ordersConfirmedAtOnce: unordered },
      }),
    );
    return {};
  },
);

export const resumeImport = defineUseCase(cohortApi.resume, async (app, actor, { importId }) => {
  if (!isCohort(await requireImport(app, actor, importId))) throw tooLate();
  await enqueueImport(app, importId, 'failed', { error: null });
  return {};
});
