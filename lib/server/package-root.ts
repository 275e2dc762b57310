import { existsSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

function findRoot(folder: string): string {
  if (existsSync(path.join(folder, 'prisma', 'schema.prisma'))) return folder;
  if (path.dirname(folder) === folder) throw new Error("DeltaRead's own files were not found.");
  return findRoot(path.dirname(folder));
}

/** Searched for, because this code runs from the sources in tests and from dist/ otherwise. */
export const packageRoot: string = findRoot(path.dirname(fileURLToPath(import.meta.url)));
