import path from 'node:path';
import { ApiError } from '@/lib/contracts/api-error';

/** The one spelling of an uploaded file's name, which cannot lead out of its folder. */
export function uploadName(name: string): string {
  const parts = name.split(/[\\/]/);
  if (parts.some((part) => ['', '.', '..'].includes(part) || Buffer.byteLength(part) > 255))
    throw new ApiError('invalid', `"${name}" is not a usable name for an uploaded file.`);
  return parts.join('/');
}

/** The name of a file that lies in the folder of uploads. */
export const nameIn = (folder: string, file: string): string =>
  path.relative(folder, file).replaceAll(path.sep, '/');

export const isNameFault = (error: unknown): boolean =>
  ['EEXIST', 'ENOTDIR', 'EISDIR', 'ENAMETOOLONG'].includes((error as NodeJS.ErrnoException).code ?? '');

export const nameFault = (name: string): string =>
  `"${name}" is too long, or is the name of both a file and a folder.`;
