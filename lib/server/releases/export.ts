import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { ZipFile } from 'yazl';
import { ApiError } from '@/lib/contracts/api-error';
import { manifestSchema, releasedCaseSchema, type ReleasedItem } from '@/lib/contracts/release-format';
import { releasesApi } from '@/lib/contracts/releases';
import { groupBy } from '@/lib/domain/group-by';
import type { ItemKind } from '@/lib/domain/study/item';
import { RELEASE_FILES, type Entry, type ReleaseFile } from '@/lib/formats/release/benchmark-files';
import { audit } from '../audit';
import { requireReadsLocked, requireUnblinded } from '../auth/permissions';
import { Pace } from '../curation/pace';
import type { Release } from '../db/generated/client';
import type { Transaction } from '../db/transaction';
import { download } from '../download';
import { defineUseCase } from '../use-case';
import { releaseName } from './amend';
import { withSourceNames } from './released-cases';

interface Export {
  db: Transaction;
  release: Release;
  names: 'pseudonyms' | 'source';
}

/** The entries of the next patients, by pseudonym. */
async function patientsAfter(
  { db, release, names }: Export,
  kind: ItemKind,
  after: string,
  limit: number,
): Promise<Map<string, Entry[]>> {
  const rows = await db.$queryRaw<{ patient: string; case: unknown; items: string }[]>`
    SELECT patient, "case", items::text FROM (
      SELECT * FROM "ReleaseEntry" WHERE "releaseId" = ${release.id} AND kind = ${kind}::"ItemKind" AND patient > ${after}
      ORDER BY patient FETCH FIRST (${limit}::int) ROWS WITH TIES) e
    ORDER BY patient, "caseNumber"`;
  const stored = rows.map((row) => releasedCaseSchema.parse(row.case));
  const cases = names === 'source' ? await withSourceNames(db, stored) : stored;
  const entries = rows.map(({ patient, items }, place) => ({
    patient,
    case: cases[place],
    items: JSON.parse(items) as ReleasedItem[],
  }));
  return groupBy(entries, ({ patient }) => patient);
}

/** Nothing at all where the file has no rows. */
async function* textOf(of: Export, file: ReleaseFile): AsyncGenerator<string> {
  const [opening, between, closing] = file.shape === 'lines' ? ['', '\n', '\n'] : ['{\n', ',\n', '\n}\n'];
  const pace = new Pace();
  let hasRows = false;
  for (let after: string | undefined = ''; after !== undefined;) {
    const from: string = after;
    const patients = await pace.step((limit) => patientsAfter(of, file.kind, from, limit));
    const rows = [...patients.values()].flatMap((entries) => file.rowsOf(entries));
    if (rows.length > 0) yield (hasRows ? between : opening) + rows.join(between);
    hasRows ||= rows.length > 0;
    after = [...patients.keys()].at(-1);
  }
  if (hasRows) yield closing;
}

/** Writes one file after another, as fast as the zip is read, so that a release of any size takes little memory. */
async function fillZip(zip: ZipFile, of: Export): Promise<void> {
  const { number, name, frozenAt, format, withUnreviewed } = of.release;
  const options = { mtime: frozenAt ?? undefined };
  const files: Record<string, { sha256: string }> = {};
  for (const file of RELEASE_FILES) {
    const text = textOf(of, file);
    const first = await text.next();
    if (first.done) continue;
    const hash = createHash('sha256');
    const body = Readable.from(
      (async function* () {
        for (let part: IteratorResult<string> = first; !part.done; part = await text.next()) {
          hash.update(part.value);
          yield part.value;
        }
      })(),
      { objectMode: false },
    );
    zip.addReadStream(body, file.path, options);
    await finished(body);
    files[file.path] = { sha256: hash.digest('hex') };
  }
  const { study, madeWith, protocols, people, hasSyntheticCases, counts, amendments } = manifestSchema.parse(
    of.release.manifest,
  );
  const manifest = {
    format,
    study,
    number,
    name,
    frozenAt,
    amendments,
    madeWith,
    names: of.names,
    withUnreviewed,
    hasSyntheticCases,
    counts,
    files,
    people,
    protocols,
  };
  zip.addBuffer(Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`), 'manifest.json', options);
  zip.end();
}

export const exportRelease = defineUseCase(
  releasesApi.export,
  async ({ prisma }, actor, { studyId, releaseId: id, names }) => {
    const { study } = await requireUnblinded(prisma, actor, studyId);
    const release = await prisma.release.findFirst({ where: { id, studyId } });
    if (!release) throw new ApiError('notFound', 'There is no such release.');
    if (!release.frozenAt) throw new ApiError('conflict', 'This release is not frozen yet.');
    await requireReadsLocked(prisma, actor, studyId, 'answers');
    if (names === 'source') await requireReadsLocked(prisma, actor, studyId, 'identities');
    await audit(prisma, actor, {
      action: 'release.export',
      subjectId: id,
      studyId,
      detail: { release: release.number, names },
    });

    const zip = new ZipFile();
    const body = zip.outputStream as Readable;
    // A broken download, and never a zip that looks whole.
    fillZip(zip, { db: prisma, release, names }).catch((error: Error) => body.destroy(error));
    return download(
      body,
      `${study.name}-${releaseName(release)}${names === 'source' ? '-source-names' : ''}.zip`,
      'application/zip',
    );
  },
);
