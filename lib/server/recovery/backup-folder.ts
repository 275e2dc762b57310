import { createReadStream } from 'node:fs';
import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import path from 'node:path';
import { pipeline, Readable } from 'node:stream';
import { createGzip } from 'node:zlib';
import { z } from 'zod';
import {
  BACKUP_FORMAT,
  backupManifestSchema,
  type BackupKind,
  type BackupManifest,
} from '@/lib/contracts/backup';
import { InputError } from '@/lib/domain/input-error';
import { sha256 } from '../storage/blob-store';
import { unlessAbsent, type Parts } from '../storage/file-store';
import { PARTIAL } from '../storage/folder-files';
import { readDump, unzipped, type DumpChunks, type DumpSummary } from './read-dump';
import { digestOf, renameSynced, sync, writeSynced, type Digest } from './synced';

const [MANIFEST, DATABASE, CHECKSUMS] = ['manifest.json', 'database.jsonl.gz', 'SHA256SUMS'];
const FILES = 'files';
export const LEDGER = 'withdrawals.json';

/** A backup's moment, in a form that every file system takes, and that sorts by time. */
const NAME = /^\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d-\d{3}Z$/;
export const isBackupName = (name: string): boolean => NAME.test(name);

/** A download beside the backups may end in `.partial` too. */
function isUnfinished(name: string): boolean {
  const stem = name.slice(0, -PARTIAL.length);
  return (
    name.endsWith(PARTIAL) &&
    (stem === 'unfinished' || isBackupName(stem) || z.uuid().safeParse(stem).success)
  );
}

export interface Backup extends BackupManifest {
  name: string;
}
type Contents = Pick<BackupManifest, 'files' | 'lacks'>;

const namesIn = async (folder: string): Promise<string[]> =>
  (await readdir(folder).catch(unlessAbsent)) ?? [];

/** Dated backups, and the files that they share. A backup gets its name only once it is whole. */
export class BackupFolder {
  constructor(readonly path: string) {}

  pathOf = (...parts: string[]): string => path.join(this.path, ...parts);
  databaseOf = (name: string): string => this.pathOf(name, DATABASE);
  fileWith = (hash: string): string => this.pathOf(FILES, hash.slice(0, 2), hash);

  /** The newest first. */
  async names(): Promise<string[]> {
    return (await namesIn(this.path)).filter(isBackupName).sort().reverse();
  }

  async unfinished(): Promise<string[]> {
    return (await namesIn(this.path)).filter(isUnfinished);
  }

  /** Whether it holds anything that no backup has put there. */
  async isForeign(): Promise<boolean> {
    const names = await namesIn(this.path);
    const isOwn = (name: string): boolean => name === LEDGER || isUnfinished(name) || isBackupName(name);
    return !names.some(isOwn) && names.some((name) => !name.startsWith('.') && name !== 'lost+found');
  }

  private async expectSum(name: string, file: string, found: string | undefined): Promise<void> {
    if (!found) throw new InputError(`${this.pathOf(name, file)} is missing.`);
    const sums = await readFile(this.pathOf(name, CHECKSUMS), 'utf8').catch(() => {
      throw new InputError(`${this.pathOf(name, CHECKSUMS)} is missing.`);
    });
    if (!sums.includes(`${found}  ${file}`))
      throw new InputError(
        `${this.pathOf(name, file)} is damaged: it does not match ${CHECKSUMS} beside it.`,
      );
  }

  async read(name: string): Promise<Backup> {
    const text = await readFile(this.pathOf(name, MANIFEST), 'utf8').catch(unlessAbsent);
    await this.expectSum(name, MANIFEST, text === null ? undefined : sha256(text));
    const manifest: unknown = JSON.parse(text ?? '');
    const { formatVersion } = z.object({ formatVersion: z.int() }).parse(manifest);
    if (formatVersion > BACKUP_FORMAT)
      throw new InputError(
        `A newer DeltaRead wrote ${this.pathOf(name)} (format ${formatVersion}). Upgrade to open it.`,
      );
    return { name, ...backupManifestSchema.parse(manifest) };
  }

  /** Those whose manifests can be read, the newest first. */
  async backups(): Promise<Backup[]> {
    const found: Backup[] = [];
    for (const name of await this.names())
      await this.read(name).then(
        (backup) => found.push(backup),
        () => {},
      );
    return found;
  }

  async verifyDatabase(name: string): Promise<void> {
    const digest = await digestOf(createReadStream(this.databaseOf(name)));
    await this.expectSum(name, DATABASE, digest?.sha256);
  }

  async putFile(chunks: Parts): Promise<Digest> {
    await mkdir(this.pathOf(FILES), { recursive: true });
    return writeSynced(this.pathOf(FILES), chunks, ({ sha256: hash }) => path.join(hash.slice(0, 2), hash));
  }

  /** Saves a dump and reads it back. Then `addFiles` copies what belongs to it. One writer at a time. */
  async add(
    kind: BackupKind,
    dump: DumpChunks,
    addFiles: (summary: DumpSummary) => Promise<Contents> = async () => ({ files: [], lacks: [] }),
  ): Promise<Backup> {
    for (const name of await this.unfinished()) await rm(this.pathOf(name), { recursive: true });
    const partial = this.pathOf(`unfinished${PARTIAL}`);
    await mkdir(partial, { recursive: true, mode: 0o700 });
    try {
      const zipped = pipeline(Readable.from(dump, { highWaterMark: 2 }), createGzip(), () => {});
      const database = await writeSynced(partial, zipped, DATABASE);
      const summary = await readDump(unzipped(path.join(partial, DATABASE)));
      const { head, rows } = summary;
      const contents = await addFiles(summary);
      const manifest = backupManifestSchema.parse({
        ...head,
        ...contents,
        kind,
        rows,
        databaseBytes: database.bytes,
      });
      const written = await writeSynced(partial, [JSON.stringify(manifest)], MANIFEST);
      await writeSynced(
        partial,
        [`${written.sha256}  ${MANIFEST}\n${database.sha256}  ${DATABASE}\n`],
        CHECKSUMS,
      );
      const name = head.takenAt.replace(/[:.]/g, '-');
      await renameSynced(partial, this.pathOf(name));
      await sync(path.dirname(this.path));
      return { name, ...manifest };
    } finally {
      await rm(partial, { recursive: true, force: true });
    }
  }

  /** It loses its name first, so that an interruption leaves no backup with parts missing. */
  async remove(name: string): Promise<void> {
    await renameSynced(this.pathOf(name), this.pathOf(name + PARTIAL));
    await rm(this.pathOf(name + PARTIAL), { recursive: true });
  }

  /** Does nothing while a manifest cannot be read, since any file may belong to it. */
  async removeUnusedFiles(): Promise<void> {
    const used = new Set<string>();
    for (const name of await this.names()) {
      const backup = await this.read(name).catch(() => null);
      if (!backup) return;
      for (const file of backup.files) used.add(file.sha256);
    }
    for (const group of await namesIn(this.pathOf(FILES))) {
      if (group.endsWith(PARTIAL)) await rm(this.pathOf(FILES, group));
      if (!/^[0-9a-f]{2}$/.test(group)) continue;
      for (const hash of await namesIn(this.pathOf(FILES, group)))
        if (/^[0-9a-f]{64}$/.test(hash) && !used.has(hash)) await rm(this.fileWith(hash));
    }
  }
}
