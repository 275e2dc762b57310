import { z } from 'zod';

/** Of the backup folder, its manifests and its dumps. See docs/recovery.md. */
export const BACKUP_FORMAT = 1;

const hash = z.string().regex(/^[0-9a-f]{64}$/);
const rowCounts = z.record(z.string(), z.int());

/** A dump's first line. */
export const dumpHeadSchema = z.object({
  formatVersion: z.int(),
  takenAt: z.iso.datetime(),
  migrations: z.array(z.string()),
  /** It stays the same through a restore. */
  installationId: z.string().nullable(),
  /** The last value of each sequence that has been used. */
  sequences: z.record(z.string(), z.string()),
  /** The hashes in the tables. Null in a rolling backup, and where the schema is older than the program. */
  blobs: z.object({ manifests: z.array(z.string()), others: z.array(z.string()) }).nullable(),
});
export type DumpHead = z.infer<typeof dumpHeadSchema>;

/** Comes before a table's rows. Each row is an array of Postgres's text for its values, or null. */
export const dumpTableSchema = z.object({ table: z.string(), columns: z.array(z.string()) });
export type DumpTable = z.infer<typeof dumpTableSchema>;

/** A dump's last line. */
export const dumpEndSchema = z.object({ rows: rowCounts });

const backedUpFileSchema = z.object({
  /** Its path in the data folder or bucket. */
  key: z.string().refine((key) => key.split(/[\\/]/).every((part) => !['', '.', '..'].includes(part))),
  sha256: hash,
  bytes: z.int(),
  /** For a file that is not named by its hash, so that an unchanged one is not read again. */
  modifiedAt: z.string().optional(),
});
export type BackedUpFile = z.infer<typeof backedUpFileSchema>;

export const BACKUP_KINDS = ['full', 'rolling', 'beforeMigration'] as const;
export type BackupKind = (typeof BACKUP_KINDS)[number];

export const backupManifestSchema = dumpHeadSchema
  .pick({ formatVersion: true, takenAt: true, migrations: true, installationId: true })
  .extend({
    /** Only a full one holds files. */
    kind: z.enum(BACKUP_KINDS),
    rows: rowCounts,
    databaseBytes: z.int(),
    files: z.array(backedUpFileSchema),
    /** Keys that the database refers to, and that were already lost or damaged when it was taken. */
    lacks: z.array(z.string()),
  });
export type BackupManifest = z.infer<typeof backupManifestSchema>;
