import { InputError, isInputError } from '@/lib/domain/input-error';
import type { SkippedFile } from './found-scan';

/** Why a file cannot be used, as a clause. Parsers throw it; the caller, who knows the file, adds its name. */
export class Refusal extends Error {}

/** The file is sound, but is no CT volume. */
export class SetAside extends Refusal {}

const SYSTEM_CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'there is no such file or folder',
  EACCES: 'permission to read it is denied',
  Z_BUF_ERROR: 'the file is truncated: its compressed data ends early',
  Z_DATA_ERROR: 'its compressed data is damaged',
  ERR_BUFFER_TOO_LARGE: 'it unpacks to more than its declared size or the limit',
};

export function causeOf(error: unknown): string {
  if (error instanceof Refusal) return error.message;
  if (!(error instanceof Error)) return `it cannot be read (${String(error)})`;
  const { code } = error as NodeJS.ErrnoException;
  // A system error's message holds the server's own path.
  return SYSTEM_CAUSES[code ?? ''] ?? `it cannot be read (${code ?? error.message})`;
}

export function skippedFile(path: string, error: unknown): SkippedFile {
  const cause = causeOf(error);
  return {
    path,
    reason: `${cause[0].toUpperCase()}${cause.slice(1)}.`,
    damaged: !(error instanceof SetAside),
  };
}

export function inputError(path: string, error: unknown): InputError {
  return isInputError(error) ? error : new InputError(`${path}: ${causeOf(error)}.`, { cause: error });
}

/** Runs `work`, and turns its failure into an error that names the file. */
export async function naming<T>(path: string, work: () => Promise<T> | T): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw inputError(path, error);
  }
}
