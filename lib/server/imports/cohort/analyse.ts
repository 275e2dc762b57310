import { readdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { InputError } from '@/lib/domain/input-error';
import type { SkippedFile } from '@/lib/formats/scans/found-scan';
import type { App } from '../../app';
import { Prisma, type Import } from '../../db/generated/client';
import { asJson } from '../../db/transaction';
import { PacsError, pullStudy } from '../../pacs';
import type { Uploads } from '../uploads';
import { importRefusals } from '../../withdrawal/fingerprints';
import type { Watch } from '../watch';
import { choicesOf, requestOf, workspaceOf } from './cohort-import';
import { knownPatients } from './known-patients';
import { searchKeyOf } from './search';

const ROWS_A_QUERY = 1000;

/** An exam that the PACS will not give is set aside. A PACS that is down fails the import, which can be resumed. */
async function pullExams(
  app: App,
  uploads: Uploads,
  studyUids: string[],
  { signal, onProgress }: Watch,
): Promise<SkippedFile[]> {
  const lost: SkippedFile[] = [];
  for (const [n, studyUid] of studyUids.entries()) {
    if (!app.config.pacs) throw new InputError('No PACS is configured.');
    const name = `PACS/${studyUid}`;
    const folder = path.join(uploads.folder, name);
    const stage = `Pulling exam ${n + 1} of ${studyUids.length}`;
    try {
      await pullStudy(app.config.pacs, studyUid, folder, {
        signal,
        onProgress: (done, total) => onProgress({ stage, fraction: (n + done / total) / studyUids.length }),
      });
      await uploads.share((await readdir(folder)).map((file) => `${name}/${file}`));
    } catch (error) {
      if (!(error instanceof PacsError) || error.transient || lost.length === studyUids.length - 1)
        throw error;
      await rm(folder, { recursive: true, force: true });
      lost.push({ path: name, reason: error.message, damaged: true });
    }
  }
  return lost;
}

/** Takes a cohort import as far as its preview. */
export async function analyseCohort(app: App, found: Import, watch: Watch): Promise<void> {
  const { id: importId, studyId } = found;
  const { folder, tables, pacsExams, followLinks, options } = requestOf(found);
  const workspace = workspaceOf(app, importId);
  watch.onProgress({ stage: 'Opening the files', fraction: 0 });
  await workspace.uploads.fetch(watch.signal);
  const isSearched = await workspace.has(searchKeyOf(workspace));
  const lost = isSearched ? [] : await pullExams(app, workspace.uploads, pacsExams, watch);
  const chosen = await app.prisma.importPatient.findMany({
    where: { importId, choices: { not: Prisma.DbNull } },
  });
  const choices = new Map(chosen.map((row) => [row.sourceId, choicesOf(row)]));
  const { survey, patients } = await app.runTask(
    'surveyCohort',
    {
      work: workspace.place,
      source: { folder, tables, followLinks, lost },
      options,
      known: await knownPatients(app.prisma, studyId),
      choices,
      unnamed: `unnamed ${importId.slice(0, 8)}`,
    },
    watch,
  );
  const refusals = await importRefusals(app.prisma, studyId, patients);
  const rows = patients.map((patient, position) => {
    const kept = choices.get(patient.sourceId);
    const leftOut = refusals[position] && { cases: 0, needsOrder: false, hasWarnings: true, exclusions: [] };
    return { ...patient, ...leftOut, importId, position, choices: kept && asJson(kept) };
  });
  await app.prisma.importPatient.deleteMany({ where: { importId } });
  // Those with choices go first, so that a stop does not lose them.
  rows.sort((a, b) => Number(!a.choices) - Number(!b.choices));
  for (let at = 0; at < rows.length; at += ROWS_A_QUERY)
    await app.prisma.importPatient.createMany({ data: rows.slice(at, at + ROWS_A_QUERY) });
  await app.prisma.import.updateMany({
    where: { id: importId, state: 'running' },
    data: { state: 'preview', survey: asJson(survey), progress: Prisma.DbNull },
  });
}
