import { DICOMDIR_CLASS, discName, readDicomdir, type ListedFile } from './dicom/dicomdir';
import { hasDicomMagic, mayBeBareDicom, mediaSopClass } from './dicom/parse-dicom';
import { SeriesCollector } from './dicom/series-collector';
import { groupBy } from './dicom/split-series';
import { findNeighbour } from './files/find-neighbour';
import { listZip, looksLikeZip } from './files/list-zip';
import { readStart, type SourceFile } from './files/source-file';
import type { FoundScan, ScanSearch, SkippedFile } from './found-scan';
import { Refusal, SetAside, skippedFile } from './refusal';
import { bytesPerSample } from './samples';
import { describeVolume } from './volume-file/describe-volume';
import { findVolume } from './volume-file/find-volume';

/** Enough for the header of nearly every single-frame DICOM file. */
export const START_BYTES = 16_384;

export const SYSTEM_FILE = /(^|\/)(__MACOSX\/|(\._|~\$)[^/]*$|(\.DS_Store|Thumbs\.db|desktop\.ini)$)/i;
const DOCUMENT = /\.(xlsx|xlsm|docx|pptx|ods|odt|jar|npz)$/i;
const VOLUME_NAME = /\.(nii|nii\.gz|mha|mhd|nrrd|nhdr|zip)$/i;
const DICOM_NAME = /\.(dcm|dicom|ima)$/i;
/** Such as IM0012, or a UID. */
const NUMBERED_NAME = /(^|\/)[a-z_-]*[\d._-]*\d$/i;

/** Sorts the files of one search, by their content, into scans and what is set aside. */
export class FileSorter {
  private readonly series: SeriesCollector;
  private readonly volumes: FoundScan[] = [];
  private readonly skipped: SkippedFile[] = [];
  private readonly zipFiles = new Map<string, SourceFile>();
  private readonly dataFiles = new Set<string>();
  private readonly listed: ListedFile[] = [];
  private readonly zipPaths = new Map<string, string>();

  /** `named` is the file that the caller asked for, if one; it is read even if it looks like a mask. */
  constructor(
    rootName: string,
    private readonly named: SourceFile | null,
  ) {
    this.series = new SeriesCollector(rootName);
  }

  /** Returns the entries of a zip, which are to be added in turn. */
  async add(file: SourceFile): Promise<SourceFile[]> {
    try {
      if (SYSTEM_FILE.test(file.path)) throw new SetAside('it is a system file');
      if (DOCUMENT.test(file.path)) throw new SetAside('it is not a scan');
      const start = await readStart(file, START_BYTES).catch((error: unknown) => {
        this.noteUnreadable(file.path);
        throw error;
      });
      if (!hasDicomMagic(start) && looksLikeZip(start)) return await this.addZip(file);
      await this.addImage(file, start);
    } catch (error) {
      this.skipped.push(skippedFile(file.path, error));
    }
    return [];
  }

  /** For a file that could not even be listed. */
  addSkipped(file: SkippedFile): void {
    this.skipped.push(file);
    if (file.damaged) this.noteUnreadable(file.path);
  }

  async finish(present: SourceFile[]): Promise<ScanSearch> {
    this.noteAbsent(present);
    const series = await this.series.finish();
    const scans = [...this.volumes, ...series.scans];
    this.nameByZip(scans);
    const byPath = (a: { path: string }, b: { path: string }) =>
      Number(a.path > b.path) - Number(a.path < b.path);
    const skipped = [
      ...this.skipped.filter((file) => !this.dataFiles.has(file.path)).sort(byPath),
      ...series.skipped,
    ];
    return { scans: scans.sort(byPath), skipped };
  }

  /** A zip with one series in it is that series, to a person and in a table. */
  private nameByZip(scans: FoundScan[]): void {
    const diskPath = ({ source }: FoundScan) =>
      source.format === 'dicom' ? source.files[0].diskPath : source.header.data.file.diskPath;
    for (const [scan, ...others] of groupBy(scans, diskPath)) {
      const zip = this.zipPaths.get(diskPath(scan));
      if (zip && others.length === 0 && scan.source.format === 'dicom' && scan.path.startsWith(`${zip}/`))
        scan.path = zip;
    }
  }

  private noteUnreadable(filePath: string): void {
    if (DICOM_NAME.test(filePath) || NUMBERED_NAME.test(filePath)) this.series.addUnreadable(filePath);
  }

  private noteAbsent(present: SourceFile[]): void {
    if (this.listed.length === 0) return;
    const names = new Set(present.map((file) => discName(file.path)));
    for (const file of this.listed.filter((listed) => !names.has(discName(listed.path)))) {
      this.skipped.push(skippedFile(file.path, new SetAside('the DICOMDIR lists it, but it is absent')));
      this.series.warn(
        file.seriesUid,
        'The DICOMDIR lists files of this series that are absent: slices may be missing.',
      );
    }
  }

  private async addZip(archive: SourceFile): Promise<SourceFile[]> {
    if (archive.zip) throw new SetAside('it is a zip inside a zip; unpack the outer one first');
    const { files, skipped } = await listZip(archive);
    for (const file of files) this.zipFiles.set(file.path, file);
    for (const file of skipped) this.addSkipped(file);
    this.zipPaths.set(archive.diskPath, archive.path);
    return files;
  }

  private async addImage(file: SourceFile, start: Buffer): Promise<void> {
    if (hasDicomMagic(start) && mediaSopClass(start) === DICOMDIR_CLASS) {
      // The images' own headers are read in any case, so a damaged index costs nothing.
      const listed = await readDicomdir(file, start).catch(() => {
        throw new SetAside('the DICOMDIR is damaged; the images were read without it');
      });
      for (const entry of listed) this.listed.push(entry);
      return;
    }
    if (hasDicomMagic(start) || mayBeBareDicom(start)) return this.series.add(file, start);

    const source = await findVolume(file, start, (name) => findNeighbour(file, name, this.zipFiles));
    if (!source) return this.refuseUnknown(file, start);
    const { data, sampleType, slope, intercept } = source.header;
    if (data.file !== file) this.dataFiles.add(data.file.path);
    if (file !== this.named && bytesPerSample(sampleType) === 1 && slope === 1 && intercept === 0) {
      throw new SetAside('its 8-bit values cannot be Hounsfield units; it is probably a mask');
    }
    this.volumes.push(describeVolume(file.path, source));
  }

  private refuseUnknown(file: SourceFile, start: Buffer): never {
    if (start[0] === 0x1f && start[1] === 0x8b && /\.(dcm|tar)\.gz$|\.tgz$/i.test(file.path)) {
      throw new SetAside('it is a gzip archive; unpack it first');
    }
    const blank = start.every((byte) => byte === 0);
    const isSlice = DICOM_NAME.test(file.path) || (blank && NUMBERED_NAME.test(file.path));
    if (!isSlice && !VOLUME_NAME.test(file.path)) throw new SetAside('it is not a scan');
    if (isSlice) this.series.addUnreadable(file.path);
    if (start.length === 0) throw new Refusal('the file is empty');
    throw new Refusal('the file is truncated or damaged: its content is not what its name says');
  }
}
