import { InputError, isInputError } from '@/lib/domain/input-error';
import type { Config } from '../config';
import { damagedDatabase, isDamage } from '../db/embedded-folder';
import { outageOf } from '../outage';

/** Words a failure of a disk, the database or the bucket for whoever runs a command. Null for a fault of ours. */
export function causeOf(
  error: unknown,
  { databaseUrl, dataFolder }: Pick<Config, 'databaseUrl' | 'dataFolder'>,
): string | null {
  const { code, syscall, path, message, severity, name } = Object(error) as NodeJS.ErrnoException & {
    severity?: string;
  };
  if (isInputError(error) || name === 'ApiError') return message;
  if (code === 'ENOSPC' || code === 'EDQUOT' || code === 'EFBIG')
    return `The disk is full (${code}). Make room, and try again.`;
  if (!databaseUrl && (isDamage(error) || message === 'The embedded database has stopped.'))
    return damagedDatabase(dataFolder).message;
  if (severity) return `The database says: ${message}.`;
  if (syscall && path) return `${path} cannot be used: ${message.split(',')[0]}.`;
  if (message === 'terminated') return 'The server broke off. Its log says why.';
  return outageOf(error)?.message ?? (Object(error).$metadata ? `The bucket says: ${name}.` : null);
}

/** Already says what became of the work. */
class Explained extends InputError {}

/** Says what became of the work, and why. */
export async function explaining<Result>(
  outcome: string,
  config: Config,
  work: () => Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    const cause = error instanceof Explained ? null : causeOf(error, config);
    throw cause ? new Explained(`${outcome} ${cause}`) : error;
  }
}
