import { z } from 'zod';
import { BACKUP_KINDS } from './backup';
import { endpoint, file, nothing } from './endpoint';

export const checkSchema = z.object({
  name: z.enum([
    'dataFolder',
    'disk',
    'database',
    'store',
    'scans',
    'models',
    'secrets',
    'backup',
    'rolling',
  ]),
  /** A warning asks for care. A fault means that something is lost, or does not work. */
  state: z.enum(['ok', 'warning', 'fault']),
  message: z.string(),
  /** What to do about it. */
  advice: z.string().nullable(),
});
export type Check = z.infer<typeof checkSchema>;

export const CHECK_LABELS: Record<Check['name'], string> = {
  dataFolder: 'Data folder',
  disk: 'Disk',
  database: 'Database',
  store: 'Store',
  scans: 'Stored scans',
  models: 'Model packages',
  secrets: 'Secrets',
  backup: 'Backup',
  rolling: 'Rolling backups',
};

const statusSchema = z.object({
  database: z.enum(['embedded', 'server']),
  lastBackupAt: z.iso.datetime().nullable(),
  /** Of the disk that holds the data folder. */
  disk: z.object({ freeBytes: z.number(), totalBytes: z.number() }).nullable(),
  /** The newest first. */
  rollingBackups: z.array(
    z.object({ name: z.string(), kind: z.enum(BACKUP_KINDS), takenAt: z.iso.datetime(), bytes: z.int() }),
  ),
  checks: z.array(checkSchema),
});
export type InstallationStatus = z.infer<typeof statusSchema>;

const takenBackupSchema = z.object({
  takenAt: z.iso.datetime(),
  files: z.int().min(0),
  lacks: z.int().min(0),
});
export type TakenBackup = z.infer<typeof takenBackupSchema>;

export const installationApi = {
  /** The checks of `deltaread doctor` that take no time. */
  status: endpoint('GET', '/installation', nothing, statusSchema),
  /** The whole database as of one moment, in JSON Lines. Only for the command line on the server's machine. */
  dump: endpoint('GET', '/installation/database', nothing, file),
  /** The command line records that it has finished a backup. */
  noteBackup: endpoint('POST', '/installation/backups', takenBackupSchema, nothing),
};
