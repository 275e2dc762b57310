import path from 'node:path';
import { SKIPPED_PER_PAGE } from '@/lib/contracts/cohort';
import type { CohortPatient } from '@/lib/domain/cohort/cohort';
import type { PlacedRow } from '@/lib/formats/case-table/cohort-text';
import { isInside } from '@/lib/formats/scans/files/list-folder';
import type { FoundScan, SkippedFile } from '@/lib/formats/scans/found-scan';
import type { FileStore, Parts } from '../../storage/file-store';
import { openFiles, type StorePlace } from '../../storage/open-files';
import { stagingOf } from '../staging';
import { nameIn } from '../upload-name';
import { uploadsOf, type Uploads } from '../uploads';

export interface PatientFile {
  patient: CohortPatient;
  rows: PlacedRow[];
}

interface Documents {
  patients: PatientFile;
  found: FoundScan;
  skipped: SkippedFile[];
}

export interface WorkPlace {
  store: StorePlace;
  importId: string;
}

/** What the analysis of a cohort found, in small files of the store, so that no request has to load the cohort. */
export class Workspace {
  readonly files: FileStore;
  readonly uploads: Uploads;

  constructor(readonly place: WorkPlace) {
    this.files = openFiles(place.store);
    this.uploads = uploadsOf(this.files, place.importId);
  }

  keyOf(name: string): string {
    return `${stagingOf(this.place.importId)}/work/${name}`;
  }

  thumbnailKey(scanId: string): string {
    return this.keyOf(`thumbnails/${scanId}.png`);
  }

  async has(key: string): Promise<boolean> {
    return (await this.files.size(key)) !== null;
  }

  /** All of it can be made again, so none of it waits for the disk. */
  put(key: string, parts: Parts): Promise<void> {
    return this.files.write(key, parts, { sync: false });
  }

  /** An uploaded file goes by its name, since each process may have it in another folder. */
  toText(content: object): string {
    const { folder } = this.uploads;
    return JSON.stringify(content, (field, value: string) =>
      field === 'diskPath' && isInside(folder, value) ? nameIn(folder, value) : value,
    );
  }

  fromText<Content>(text: string, onUpload?: (name: string) => void): Content {
    return JSON.parse(text, (field, value: string) => {
      if (field !== 'diskPath' || path.isAbsolute(value)) return value;
      onUpload?.(value);
      return path.join(this.uploads.folder, value);
    });
  }

  write<Kind extends keyof Documents>(
    kind: Kind,
    name: string | number,
    content: Documents[Kind],
  ): Promise<void> {
    return this.put(this.keyOf(`${kind}/${name}.json`), [this.toText(content)]);
  }

  async read<Kind extends keyof Documents>(
    kind: Kind,
    name: string | number,
    onUpload?: (name: string) => void,
  ): Promise<Documents[Kind]> {
    const bytes = await this.files.read(this.keyOf(`${kind}/${name}.json`));
    return this.fromText(bytes.toString(), onUpload);
  }

  /** A scan that was found, with its files on this machine. For a task, which is ended from outside. */
  async fetchScan(scanId: string): Promise<FoundScan> {
    const names = new Set<string>();
    const found = await this.read('found', scanId, (name) => names.add(name));
    await this.uploads.fetch(new AbortController().signal, [...names]);
    return found;
  }

  /** In pages from 1, with damaged files first. */
  async writeSkipped(files: SkippedFile[]): Promise<void> {
    const sorted = files.toSorted((a, b) => Number(b.damaged) - Number(a.damaged));
    for (let at = 0; at < sorted.length; at += SKIPPED_PER_PAGE)
      await this.write('skipped', at / SKIPPED_PER_PAGE + 1, sorted.slice(at, at + SKIPPED_PER_PAGE));
  }
}
