import { ApiError } from '@/lib/contracts/api-error';
import { cohortApi, PATIENTS_PER_PAGE, surveySchema, type PatientFilter } from '@/lib/contracts/cohort';
import { CHOSEN_EXCLUSIONS, type CohortPatient, type PatientChoices } from '@/lib/domain/cohort/cohort';
import type { Prisma } from '../../db/generated/client';
import { asJson } from '../../db/transaction';
import { logFailure } from '../../log';
import { unlessAbsent } from '../../storage/file-store';
import { defineUseCase } from '../../use-case';
import { importRefusals } from '../../withdrawal/fingerprints';
import { requirePreview, tooLate } from '../require-import';
import { choicesOf, countExclusions, pairingOf, requestOf, workspaceOf } from './cohort-import';
import { countsOf, previewPatient } from './preview-patient';

const FILTERS: Record<PatientFilter, Prisma.ImportPatientWhereInput> = {
  all: {},
  needOrder: { needsOrder: true },
  withWarnings: { hasWarnings: true },
  excluded: { exclusions: { isEmpty: false } },
};

export const getPreview = defineUseCase(cohortApi.preview, async (app, actor, { importId }) => {
  const found = await requirePreview(app, actor, importId);
  const count = (filter: PatientFilter) =>
    app.prisma.importPatient.count({ where: { importId, ...FILTERS[filter] } });
  const { _sum } = await app.prisma.importPatient.aggregate({ where: { importId }, _sum: { cases: true } });
  return {
    ...surveySchema.parse(found.survey),
    options: requestOf(found).options,
    patients: await count('all'),
    cases: _sum.cases ?? 0,
    needOrder: await count('needOrder'),
    withWarnings: await count('withWarnings'),
    exclusions: await countExclusions(app.prisma, importId),
  };
});

export const listPreviewPatients = defineUseCase(
  cohortApi.patients,
  async (app, actor, { importId, page, filter }) => {
    const found = await requirePreview(app, actor, importId);
    const pairing = pairingOf(found);
    const where = { importId, ...FILTERS[filter] };
    const rows = await app.prisma.importPatient.findMany({
      where,
      orderBy: { position: 'asc' },
      skip: (page - 1) * PATIENTS_PER_PAGE,
      take: PATIENTS_PER_PAGE,
    });
    const workspace = workspaceOf(app, importId);
    const refusals = await importRefusals(app.prisma, found.studyId, rows);
    const patients = await Promise.all(
      rows.map(async (row, at) => {
        const shown = previewPatient(await workspace.read('patients', row.position), pairing, choicesOf(row));
        const refusal = refusals[at];
        return refusal
          ? { ...shown, exams: [], cases: [], notes: 0, needsOrder: false, warnings: [refusal] }
          : shown;
      }),
    );
    return { patients, total: await app.prisma.importPatient.count({ where }) };
  },
);

function checkChoices(
  { exams }: CohortPatient,
  { scans = {}, order = [], excluded = {} }: PatientChoices,
): void {
  const examOf = (key: string) => exams.find((exam) => exam.key === key);
  const isSound =
    [...order, ...Object.keys(excluded)].every(examOf) &&
    new Set(order).size === order.length &&
    Object.entries(scans).every(([key, id]) => examOf(key)?.scans.some((scan) => scan.id === id));
  if (!isSound)
    throw new ApiError(
      'invalid',
      'The choice names an exam or a scan that this patient does not have, or one twice.',
    );
  if (Object.values(excluded).some((reason) => reason && !CHOSEN_EXCLUSIONS.includes(reason)))
    throw new ApiError('invalid', `The reason must be one of ${CHOSEN_EXCLUSIONS.join(', ')}.`);
}

export const chooseForPatient = defineUseCase(
  cohortApi.choose,
  async (app, actor, { importId, sourceId, choices: added }) => {
    const pairing = pairingOf(await requirePreview(app, actor, importId));
    await app.prisma.$transaction(async (tx) => {
      // The update makes two choices, or a choice and the commit, take turns.
      const { count } = await tx.import.updateMany({
        where: { id: importId, state: 'preview' },
        data: { confirmed: false },
      });
      if (count === 0) throw tooLate();
      const where = { importId_sourceId: { importId, sourceId } };
      const row = await tx.importPatient.findUnique({ where });
      if (!row) throw new ApiError('invalid', 'The import has no such patient.');
      const file = await workspaceOf(app, importId).read('patients', row.position);
      checkChoices(file.patient, added);
      const before = choicesOf(row);
      const choices = {
        scans: { ...before.scans, ...added.scans },
        excluded: { ...before.excluded, ...added.excluded },
        order: added.order ?? before.order,
      };
      await tx.importPatient.update({
        where,
        data: { choices: asJson(choices), ...countsOf(previewPatient(file, pairing, choices)) },
      });
    });
    return {};
  },
);

export const listSkipped = defineUseCase(cohortApi.skipped, async (app, actor, { importId, page }) => {
  await requirePreview(app, actor, importId);
  return { files: (await workspaceOf(app, importId).read('skipped', page).catch(unlessAbsent)) ?? [] };
});

/** A page asks for many thumbnails at once, and those that are still to be drawn take turns. */
let drawing: Promise<unknown> = Promise.resolve();

export const getThumbnail = defineUseCase(
  cohortApi.thumbnail,
  async (app, actor, { importId, scanId }, { request }) => {
    await requirePreview(app, actor, importId);
    const workspace = workspaceOf(app, importId);
    const read = (): Promise<Buffer<ArrayBuffer> | null> =>
      workspace.files.read(workspace.thumbnailKey(scanId)).catch(unlessAbsent);
    let png = await read();
    if (!png && (await workspace.has(workspace.keyOf(`found/${scanId}.json`)))) {
      const draw = () =>
        app.runTask('drawThumbnail', { work: workspace.place, scanId }, { signal: request.signal });
      await (drawing = drawing
        .then(draw)
        .catch(
          (error: unknown) =>
            request.signal.aborted || logFailure('A thumbnail was not drawn.', error, { importId }),
        ));
      png = await read();
    }
    if (!png) throw new ApiError('notFound', 'This scan has no thumbnail.');
    return new Response(png, { headers: { 'content-type': 'image/png' } });
  },
);
