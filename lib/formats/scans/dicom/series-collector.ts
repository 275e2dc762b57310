import type { SourceFile } from '../files/source-file';
import type { ScanSearch, SkippedFile } from '../found-scan';
import { Refusal, SetAside, skippedFile } from '../refusal';
import { commonPath, describeSeries } from './describe-series';
import { dropDuplicates } from './drop-duplicates';
import { checkWhole, folderOf, type LostFile } from './lost-files';
import { addedBytes, mediaSopClass, parseHeader } from './parse-dicom';
import { checkIsCtSlice, checkPixels, readSlices, type DicomSlice } from './read-slices';
import type { SeriesTags } from './series-tags';
import { groupBy, splitAcquisitions, splitByPlane } from './split-series';
import { code, TAG } from './tags';

/** Gathers the DICOM files of one search, wherever they lie, and sorts them into scans. */
export class SeriesCollector {
  private readonly slices: DicomSlice[] = [];
  private readonly lost: LostFile[] = [];
  private readonly warnings = new Map<string | null, string>();
  /** One object for all the files that share it, which keeps a large search small. */
  private readonly seriesTags = new Map<string, SeriesTags>();

  /** `rootName` stands for the folder searched. */
  constructor(private readonly rootName: string) {}

  async add(file: SourceFile, start: Buffer): Promise<void> {
    const lost: LostFile = { path: file.path, seriesUid: null, slices: [] };
    try {
      const { dataSet, complete } = await parseHeader(file, start);
      checkIsCtSlice(dataSet, mediaSopClass(start));
      // Only an element after it shows that the UID was read whole.
      if (dataSet && Object.keys(dataSet.elements).some((tag) => tag > TAG.seriesUid)) {
        lost.seriesUid = code(dataSet, TAG.seriesUid);
      }
      if (!dataSet || !complete) throw new Refusal('the file is truncated or damaged within its header');
      const slices = (lost.slices = readSlices(file, dataSet));
      checkPixels(file, dataSet, file.sizeBytes + addedBytes(start));
      const tags = JSON.stringify(slices[0].series);
      const series = this.seriesTags.get(tags) ?? slices[0].series;
      this.seriesTags.set(tags, series);
      for (const slice of slices) this.slices.push({ ...slice, series });
    } catch (error) {
      if (!(error instanceof SetAside)) this.lost.push(lost);
      // The parser throws its own strings for a value that runs past the file's end.
      throw typeof error === 'string'
        ? new Refusal('the file is truncated or damaged within its header')
        : error;
    }
  }

  /** For a file so damaged that only its name suggests a slice. */
  addUnreadable(filePath: string): void {
    this.lost.push({ path: filePath, seriesUid: null, slices: [] });
  }

  warn(seriesUid: string | null, warning: string): void {
    this.warnings.set(seriesUid, warning);
  }

  async finish(): Promise<ScanSearch> {
    const search: ScanSearch = { scans: [], skipped: [] };
    const allSeries = groupBy(this.slices, ({ series }) => series.key);
    const seriesInFolder = new Map<string, number>();
    for (const slices of allSeries) {
      for (const folder of new Set(slices.map(({ file }) => folderOf(file)))) {
        seriesInFolder.set(folder, (seriesInFolder.get(folder) ?? 0) + 1);
      }
    }
    for (const slices of allSeries) {
      try {
        const { scans, skipped } = await this.sortSeries(slices);
        checkWhole(slices, scans, this.lost, seriesInFolder);
        search.scans.push(...scans);
        for (const file of skipped) search.skipped.push(file);
      } catch (error) {
        search.skipped.push(skippedFile(this.pathOf(slices), error));
      }
    }
    return search;
  }

  private pathOf(slices: DicomSlice[]): string {
    return commonPath(slices) || this.rootName;
  }

  private async sortSeries(slices: DicomSlice[]): Promise<ScanSearch> {
    const { kept, copies } = await dropDuplicates(slices);
    const setAside = ({ file }: DicomSlice, cause: string): SkippedFile =>
      skippedFile(file.path, new SetAside(cause));
    const skipped = copies
      .filter(({ frame }) => frame === 0)
      .map((copy) => setAside(copy, 'it is a duplicate of another file'));
    const planes = splitByPlane(kept);
    // Reformatted series often begin with one picture that shows where the slices lie.
    const isStray = (plane: DicomSlice[]) => plane.length === 1 && kept.length > 2;
    for (const [stray] of planes.filter(isStray)) {
      skipped.push(setAside(stray, 'its orientation or size differs from the rest of its series'));
    }
    const parts = planes.filter((plane) => !isStray(plane)).flatMap(splitAcquisitions);
    const listed = this.warnings.get(slices[0].series.identity.seriesUid);
    const scans = parts.map((part, n) => {
      const warnings = listed ? [listed] : [];
      if (parts.length > 1) {
        warnings.push(
          `The series holds ${parts.length} acquisitions or reconstructions, kept as separate scans; this is number ${n + 1}.` +
            (part.guessed
              ? ' Only the order of the images tells them apart: check that they are not mixed.'
              : ''),
        );
      }
      return describeSeries(part.slices, this.pathOf(part.slices), warnings);
    });
    return { scans, skipped };
  }
}
