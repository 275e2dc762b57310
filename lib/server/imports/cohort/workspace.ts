import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { SKIPPED_PER_PAGE } from '@/lib/contracts/cohort';
import type { CohortPatient } from '@/lib/domain/cohort/cohort';
import type { PlacedRow } from '@/lib/formats/case-table/cohort-text';
import type { FoundScan, SkippedFile } from '@/lib/formats/scans/found-scan';

export interface PatientFile {
  patient: CohortPatient;
  rows: PlacedRow[];
}

interface Documents {
  patients: PatientFile;
  found: FoundScan;
  skipped: SkippedFile[];
}

/** A file is whole or absent, whenever the server is stopped. */
export async function writeWhole(file: string, content: Parameters<typeof writeFile>[1]): Promise<void> {
  await mkdir(path.dirname(file), { recursive: true });
  await writeFile(`${file}.part`, content);
  await rename(`${file}.part`, file);
}

export const unlessAbsent = (error: NodeJS.ErrnoException): null => {
  if (error.code === 'ENOENT') return null;
  throw error;
};

/** What the analysis of a cohort found, in small files, so that no request has to load the cohort. */
export class Workspace {
  constructor(readonly folder: string) {}

  pathOf(...parts: string[]): string {
    return path.join(this.folder, ...parts);
  }

  write<Kind extends keyof Documents>(
    kind: Kind,
    name: string | number,
    content: Documents[Kind],
  ): Promise<void> {
    return writeWhole(this.pathOf(kind, `${name}.json`), JSON.stringify(content));
  }

  async read<Kind extends keyof Documents>(kind: Kind, name: string | number): Promise<Documents[Kind]> {
    return JSON.parse(await readFile(this.pathOf(kind, `${name}.json`), 'utf8'));
  }

  thumbnailPath(scanId: string): string {
    return this.pathOf('thumbnails', `${scanId}.png`);
  }

  /** In pages from 1, with damaged files first. */
  async writeSkipped(files: SkippedFile[]): Promise<void> {
    const sorted = files.toSorted((a, b) => Number(b.damaged) - Number(a.damaged));
    for (let at = 0; at < sorted.length; at += SKIPPED_PER_PAGE)
      await this.write('skipped', at / SKIPPED_PER_PAGE + 1, sorted.slice(at, at + SKIPPED_PER_PAGE));
  }
}
