import { realpath } from 'node:fs/promises';
import path from 'node:path';
import { ApiError } from '@/lib/contracts/api-error';
import { cohortApi, MAX_PACS_EXAMS, type PacsExam } from '@/lib/contracts/cohort';
import { isInside } from '@/lib/formats/scans/files/list-folder';
import type { App } from '../../app';
import { audit } from '../../audit';
import type { Actor } from '../../auth/actor';
import { refuseDemo, requirePi } from '../../auth/permissions';
import { searchPacs, type PacsConfig } from '../../pacs';
import { defineUseCase } from '../../use-case';

export function requirePacs({ config }: App): PacsConfig {
  if (!config.pacs)
    throw new ApiError(
      'invalid',
      'No PACS is configured. The administrator names one in DELTAREAD_DICOMWEB_URL.',
    );
  return config.pacs;
}

/** A PI may name only what lies under an allowed root, wherever its links lead. The command line may name anything. */
export async function allowedPath({ config }: App, actor: Actor, name: string): Promise<string> {
  const outside = new ApiError(
    'invalid',
    `${name} is not under a folder that the administrator allows in DELTAREAD_IMPORT_ROOTS.`,
  );
  const isUnder = (roots: string[], target: string): boolean =>
    actor.isOperator || roots.some((root) => isInside(root, target));
  // Checked by name first, so that the answer does not tell what exists elsewhere.
  if (!path.isAbsolute(name) || !isUnder(config.importRoots, name)) throw outside;
  const real = await realpath(name).catch(() => {
    throw new ApiError('invalid', `${name}: there is no such file or folder on the server.`);
  });
  if (actor.isOperator) return name;
  if (!isUnder(await Promise.all(config.importRoots.map((root) => realpath(root).catch(() => root))), real))
    throw outside;
  const data = await realpath(config.dataFolder);
  if (isInside(data, real) || isInside(real, data))
    throw new ApiError(
      'invalid',
      `${name} overlaps DeltaRead's data folder, which holds other studies' files.`,
    );
  return real;
}

export const getSources = defineUseCase(cohortApi.sources, async (app, actor, { studyId }) => {
  await requirePi(app.prisma, actor, studyId);
  return { roots: app.config.importRoots, pacs: app.config.pacs !== null };
});

export const searchExams = defineUseCase(
  cohortApi.searchPacs,
  async (app, actor, { studyId, patientIds, accession, from, to }) => {
    refuseDemo(await requirePi(app.prisma, actor, studyId));
    const pacs = requirePacs(app);
    if (patientIds.length === 0 && !accession && !from && !to)
      throw new ApiError('invalid', 'Give patient ids, an accession number or dates to search by.');
    await audit(app.prisma, actor, {
      action: 'pacs.search',
      subjectId: studyId,
      studyId,
      detail: { patients: patientIds.length },
    });
    const exams = new Map<string, PacsExam>();
    let more = false;
    for (const patientId of patientIds.length > 0 ? new Set(patientIds) : [undefined]) {
      const found = await searchPacs(pacs, { patientId, accession, dateFrom: from, dateTo: to });
      for (const exam of found.exams) exams.set(exam.studyUid, exam);
      more ||= found.more;
    }
    return { exams: [...exams.values()].slice(0, MAX_PACS_EXAMS), more: more || exams.size > MAX_PACS_EXAMS };
  },
);
