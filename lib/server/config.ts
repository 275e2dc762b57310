import path from 'node:path';
import { z } from 'zod';
import { InputError } from '@/lib/domain/input-error';
import { readPacsConfig, type PacsConfig } from './pacs/config';
import { readS3Config, type S3Config } from './storage/s3-config';

const configSchema = z.object({
  PORT: z.coerce.number().int().min(0).max(65535).default(3000),
  DELTAREAD_HOST: z.string().default('127.0.0.1'),
  DELTAREAD_DATA: z.string().default('data'),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must begin with postgresql://')
    .optional(),
  DELTAREAD_URL: z.url({ protocol: /^https?$/ }).optional(),
  DELTAREAD_IMPORT_ROOTS: z
    .string()
    .default('')
    .transform((list) => list.split(path.delimiter).filter(Boolean))
    .refine((roots) => roots.every((root) => path.isAbsolute(root)), 'each folder must be an absolute path'),
  DELTAREAD_DEMO: z.enum(['on', 'off', 'auto']).default('off'),
  DELTAREAD_JOBS: z.enum(['on', 'off']).default('on'),
  DELTAREAD_DATABASE_CONNECTIONS: z.coerce.number().int().min(2).max(500).default(10),
});
export type ConfigName = keyof z.infer<typeof configSchema>;

export interface Config {
  port: number;
  host: string;
  dataFolder: string;
  databaseUrl: string | null;
  /** The most that this process opens for queries on a Postgres server. */
  databaseConnections: number;
  /** Null keeps scans and other files in the data folder. */
  s3: S3Config | null;
  /** Whether this process runs jobs, or leaves them to others. */
  jobs: boolean;
  /** The address that users type, where a proxy stands in front. */
  publicUrl: string | null;
  /** The server's folders from which a PI may import. */
  importRoots: string[];
  pacs: PacsConfig | null;
  /** `auto` makes the demo only in an empty installation. */
  demo: 'on' | 'off' | 'auto';
}

export const isLoopback = (host: string): boolean =>
  /^(localhost|(::ffff:)?127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);

/** Command-line options, under their variables' names, win over the environment. */
export function readConfig(options: Partial<Record<ConfigName, string>> = {}): Config {
  const given = [...Object.entries(process.env), ...Object.entries(options)].filter(([, value]) => value);
  const parsed = configSchema.safeParse(Object.fromEntries(given));
  if (!parsed.success) {
    const [issue] = parsed.error.issues;
    throw new InputError(`${String(issue.path[0])} is not usable: ${issue.message}.`);
  }
  const values = parsed.data;
  if (values.DELTAREAD_JOBS === 'off' && !values.DATABASE_URL)
    throw new InputError(
      'No worker can reach the embedded database, so this process must run the jobs. Set DATABASE_URL to leave them to others.',
    );
  const shared = !isLoopback(values.DELTAREAD_HOST) || values.DELTAREAD_URL !== undefined;
  return {
    port: values.PORT,
    host: values.DELTAREAD_HOST,
    dataFolder: path.resolve(values.DELTAREAD_DATA),
    databaseUrl: values.DATABASE_URL ?? null,
    databaseConnections: values.DELTAREAD_DATABASE_CONNECTIONS,
    s3: readS3Config(),
    jobs: values.DELTAREAD_JOBS === 'on',
    publicUrl: values.DELTAREAD_URL ? new URL(values.DELTAREAD_URL).origin : null,
    importRoots: values.DELTAREAD_IMPORT_ROOTS,
    pacs: readPacsConfig(),
    demo: shared ? 'off' : values.DELTAREAD_DEMO,
  };
}
