import { cpSync, existsSync, rmSync } from 'node:fs';
import path from 'node:path';
import { Installation } from '@/e2e/support/installation';
import { EXAMPLE_TABLE } from '@/e2e/support/pairs';
import { printProgress } from '@/lib/cli/output';
import { accountsApi } from '@/lib/contracts/accounts';
import { caseImagesApi, registrationSummarySchema, type CaseImages } from '@/lib/contracts/case-images';
import { requestFor, type Endpoint } from '@/lib/contracts/endpoint';
import { gridSchema, scanFactsSchema } from '@/lib/contracts/imaging';
import { itemContentSchema } from '@/lib/contracts/items';
import { readingApi } from '@/lib/contracts/reading';
import type { Vec3 } from '@/lib/domain/imaging/vector';
import { TIMEPOINTS } from '@/lib/domain/imaging/volume';
import { saveNifti } from '@/lib/formats/scans/nifti/save-nifti';
import type { App } from '@/lib/server/app';
import { readConfig } from '@/lib/server/config';
import { createItems } from '@/lib/server/curation/create-items';
import { asJson } from '@/lib/server/db/transaction';
import { openApp } from '@/lib/server/open-app';
import { writeVolume } from '@/lib/server/storage/stored-volume';
import { benchScan } from './viewer-scans';

const STUDY = 'Viewer benchmark';
export const STANDARD_SIZE: Vec3 = [512, 512, 300];

async function importPair(installation: Installation): Promise<void> {
  const words = ['--study', STUDY, '--patient', 'bench', '--table', EXAMPLE_TABLE];
  const files = [];
  for (const timepoint of TIMEPOINTS) {
    const scan = benchScan(timepoint, STANDARD_SIZE);
    files.push(path.join(installation.folder, `${timepoint}.nii`));
    await saveNifti(files.at(-1)!, scan);
    words.push(`--${timepoint}-date`, scan.facts.date!);
  }
  await installation.run('import', ...files, ...words);
  for (const file of files) rmSync(file);
}

/** Stores the same anatomy at another size, for which the registration still holds. */
async function resizeScans({ prisma, store }: App, size: Vec3): Promise<void> {
  for (const timepoint of TIMEPOINTS) {
    printProgress(`Storing the ${timepoint} at ${size.join('×')}`);
    const { volume, facts } = benchScan(timepoint, size);
    await prisma.scan.updateMany({
      where: { [`${timepoint}Of`]: { some: {} } },
      data: {
        manifestHash: await writeVolume(store, volume, () => {}),
        grid: asJson(volume.grid),
        facts: asJson(facts),
      },
    });
  }
}

/** The copies share stored files, but each has its own addresses, so a browser can reuse nothing between them. */
async function copyCase({ prisma }: App, caseCount: number): Promise<void> {
  const { baseline, followup, sourceReports, items, ...first } = await prisma.case.findFirstOrThrow({
    include: { baseline: true, followup: true, sourceReports: true, items: { include: { versions: true } } },
  });
  const { studyId, registrationHash } = first;
  for (let number = (await prisma.case.count()) + 1; number <= caseCount; number++) {
    const { id: patientId } = await prisma.patient.create({ data: { studyId, pseudonym: `COPY-${number}` } });
    const [baselineId, followupId] = await Promise.all(
      [baseline!, followup!].map(async ({ manifestHash, grid, facts, importerVersion }) => {
        const data = {
          patientId,
          manifestHash,
          importerVersion,
          grid: asJson(gridSchema.parse(grid)),
          facts: asJson(scanFactsSchema.parse(facts)),
        };
        return (await prisma.scan.create({ data })).id;
      }),
    );
    const registrationQuality = asJson(registrationSummarySchema.parse(first.registrationQuality));
    const { id: caseId } = await prisma.case.create({
      data: { studyId, number, patientId, baselineId, followupId, registrationHash, registrationQuality },
    });
    await prisma.sourceReport.createMany({ data: sourceReports.map((report) => ({ ...report, caseId })) });
    await createItems(
      prisma,
      items.map(({ importKey, versions }) => ({
        caseId,
        importKey,
        content: itemContentSchema.parse(versions[0].content),
        referenceAnswer: null,
      })),
    );
  }
}

export interface ReadingRoom {
  installation: Installation;
  /** The reader's session. */
  cookie: string;
  /** In the order of their worklist. */
  assignmentIds: string[];
  first: Pick<CaseImages, 'scans'>;
}

/** The production build, with one reader whose worklist holds the same pair `caseCount` times. */
export async function openReadingRoom(size: Vec3, caseCount: number, keepIn?: string): Promise<ReadingRoom> {
  const installation = new Installation();
  try {
    const kept = keepIn && path.join(keepIn, 'imported-pair');
    if (kept && existsSync(kept)) cpSync(kept, installation.dataFolder, { recursive: true });
    else {
      printProgress('Making, importing and registering a pair');
      await importPair(installation);
      if (kept) cpSync(installation.dataFolder, kept, { recursive: true });
    }
    const app = await openApp({ ...readConfig(), dataFolder: installation.dataFolder, databaseUrl: null });
    if (size.join() !== STANDARD_SIZE.join()) await resizeScans(app, size);
    await copyCase(app, caseCount);
    await app.close();
    await installation.start();
    return { installation, ...(await addReader(installation)) };
  } catch (error) {
    await installation.remove();
    throw error;
  }
}

async function addReader(installation: Installation): Promise<Omit<ReadingRoom, 'installation'>> {
  let cookie = '';
  async function call(endpoint: Endpoint, input: object) {
    const { url, init } = requestFor(endpoint, input);
    const reply = await fetch(installation.url + url, { ...init, headers: { ...init.headers, cookie } });
    if (!reply.ok) throw new Error(`${url}: ${await reply.text()}`);
    cookie ||= reply.headers.getSetCookie()[0].split(';')[0];
    return reply.json();
  }
  const { studyId } = await call(accountsApi.acceptInvitation, {
    token: (await installation.invitation(STUDY, 'physician')).split('#')[1],
    account: { name: 'Reader One', email: 'reader.one@example.org', password: 'a password for benchmarks' },
  });
  const { assignments } = await call(readingApi.worklist, { studyId });
  const assignmentIds = assignments.map(({ id }: { id: string }) => id);
  const first = await call(caseImagesApi.ofAssignment, { assignmentId: assignmentIds[0] });
  // The browser starts cold, but the server is one that has been running: it has loaded its code for a read.
  const last = assignmentIds.at(-1);
  await call(accountsApi.session, {});
  await call(readingApi.assignment, { assignmentId: last });
  await (await fetch(`${installation.url}/read/${last}`)).text();
  return { cookie, assignmentIds, first };
}
