import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { ZipFile } from 'yazl';
import { ApiError } from '@/lib/contracts/api-error';
import { scanFactsSchema } from '@/lib/contracts/imaging';
import { releasedCaseSchema } from '@/lib/contracts/release-format';
import { releasesApi } from '@/lib/contracts/releases';
import { niftiHeader } from '@/lib/formats/scans/nifti/write-nifti';
import type { App } from '../app';
import { audit } from '../audit';
import { requireUnblinded } from '../auth/permissions';
import type { Release, Scan } from '../db/generated/client';
import type { Transaction } from '../db/transaction';
import { download } from '../download';
import { defineUseCase } from '../use-case';
import { releaseName } from './amend';

const PATIENTS_A_PAGE = 200;
/** 64 slices of 512 × 512. */
const VOXELS_A_TASK = 2 ** 24;

/** Each volume that the release names and whose scan is stored, once, in the version that was frozen. */
async function* releasedScans(db: Transaction, releaseId: string): AsyncGenerator<[name: string, Scan]> {
  const seen = new Set<string>();
  const kinds = await db.releaseEntry.groupBy({
    by: ['kind'],
    where: { releaseId },
    orderBy: { kind: 'asc' },
  });
  for (const { kind } of kinds) {
    for (let after: string | undefined = ''; after !== undefined;) {
      const rows: { patient: string; case: unknown }[] = await db.$queryRaw`
        SELECT patient, "case" FROM "ReleaseEntry"
        WHERE "releaseId" = ${releaseId} AND kind = ${kind}::"ItemKind" AND patient > ${after}
        ORDER BY patient FETCH FIRST (${PATIENTS_A_PAGE}::int) ROWS WITH TIES`;
      for (const volume of rows.flatMap((row) => Object.values(releasedCaseSchema.parse(row.case).volumes))) {
        if (!volume?.scanId || seen.has(volume.name)) continue;
        seen.add(volume.name);
        // Asked only now: a patient may withdraw during a long download.
        const scan = await db.scan.findUnique({ where: { id: volume.scanId } });
        if (scan) yield [volume.name, scan];
      }
      after = rows.at(-1)?.patient;
    }
  }
}

async function* niftiOf(app: App, scan: Scan, signal: AbortSignal): AsyncGenerator<Uint8Array> {
  const manifest = await app.store.manifest(scan.manifestHash);
  const [columns, rows, count] = manifest.grid.size;
  yield niftiHeader(manifest.grid, { unknown: scanFactsSchema.parse(scan.facts) });
  const frames: Uint8Array[] = [];
  for (let k = 0; k < count; k++) {
    const frame = await app.store.frame(manifest, k);
    if (!frame) throw new Error(`The stored scan ${scan.manifestHash} lacks slice ${k + 1}.`);
    frames.push(frame.bytes);
    if (k === count - 1 || frames.length * columns * rows >= VOXELS_A_TASK)
      yield* await app.runTask('decodeSlices', { frames: frames.splice(0) }, { signal });
  }
}

/** Works only as fast as the zip is read, so that a release of any size takes little memory. */
async function fillZip(app: App, zip: ZipFile, release: Release, signal: AbortSignal): Promise<void> {
  for await (const [name, scan] of releasedScans(app.prisma, release.id)) {
    // Noise dominates CT, so that harder compression gains little.
    const file = createGzip({ level: 1, chunkSize: 2 ** 18 });
    zip.addReadStream(file, name, { mtime: release.frozenAt ?? undefined, compress: false });
    await pipeline(niftiOf(app, scan, signal), file, { signal });
  }
  zip.end();
}

export const exportReleaseScans = defineUseCase(
  releasesApi.exportScans,
  async (app, actor, { studyId, releaseId: id }) => {
    const { prisma } = app;
    const { study } = await requireUnblinded(prisma, actor, studyId);
    const release = await prisma.release.findFirst({ where: { id, studyId } });
    if (!release) throw new ApiError('notFound', 'There is no such release.');
    if (!release.frozenAt) throw new ApiError('conflict', 'This release is not frozen yet.');
    if ((await releasedScans(prisma, id).next()).done)
      throw new ApiError('conflict', 'This release has no scans: its cases are text alone.');
    await audit(prisma, actor, {
      action: 'release.export',
      subjectId: id,
      studyId,
      detail: { release: release.number, what: 'scans' },
    });

    const zip = new ZipFile();
    const body = zip.outputStream as Readable;
    const closed = new AbortController();
    body.once('close', () => closed.abort());
    // A broken download, and never a zip that looks whole.
    fillZip(app, zip, release, closed.signal).catch((error: Error) => body.destroy(error));
    return download(body, `${study.name}-${releaseName(release)}-scans.zip`, 'application/zip');
  },
);
