import { serialize } from 'node:v8';
import { groupBy } from '@/lib/domain/group-by';
import type { Timepoint } from '@/lib/domain/imaging/volume';
import { InputError } from '@/lib/domain/input-error';
import { ScanFinder, type NamedScan } from '@/lib/domain/masks/match-files';
import { canonicalName } from '@/lib/domain/masks/names';
import { sameGrid } from '@/lib/domain/masks/regrid';
import { findMasks, type MaskFile } from '@/lib/formats/masks/find-masks';
import { structureNamedBy } from '@/lib/formats/masks/load-masks';
import { skippedLine } from '@/lib/formats/scans/choose-scan';
import { openingIn, seriesUidOf } from '../dicomweb/uids';

export interface KnownScan extends NamedScan {
  /** At its source. */
  seriesUid: string | null;
  /** The ids of the cases and assignments that show it. Each gives it a UID of its own over DICOMweb. */
  shownIn: { openingId: string; timepoint: Timepoint }[];
}

/** One scan's files. */
export interface MaskBundle {
  files: MaskFile[];
  /** The structure that each file's name stands for, by its path. */
  fileNames: Map<string, string | null>;
  /** Those of the files' references that prove to be this scan's. */
  seriesUids: string[];
}

export interface MaskSurvey {
  /** The bundle is serialised, since a cohort's would take the main thread seconds to receive. */
  scans: { scanId: string; bundle: Uint8Array; damage: string | null }[];
  /** A sentence for each file that belongs to no scan. */
  unmatched: string[];
}

/** Finds a scan by its series' UID at the source, or by one that DeltaRead gave it for another viewer. */
function seriesFinder(scans: KnownScan[]): (uid: string) => KnownScan[] {
  const bySource = groupBy(scans, ({ seriesUid }) => seriesUid);
  const shown = scans.flatMap((scan) => scan.shownIn.map((each) => ({ ...each, scan })));
  const byOpening = groupBy(shown, ({ openingId }) => openingId);
  return (uid) => {
    const opening = openingIn(uid);
    const own = (byOpening.get(opening?.id ?? '') ?? []).filter(
      ({ scan, timepoint }) => opening && seriesUidOf(opening, `${scan.id} ${timepoint}`) === uid,
    );
    return bySource.get(uid) ?? own.map(({ scan }) => scan);
  };
}

/** Sorts the files under `root` by scan. With `chosenId`, all are that scan's. */
export async function surveyMasks(input: {
  root: string;
  scans: KnownScan[];
  chosenId: string | null;
}): Promise<MaskSurvey> {
  const { files, damaged } = await findMasks(input.root, false);
  if (files.length + damaged.length === 0)
    throw new InputError('The files hold no label map, mask or DICOM SEG.');
  const finder = new ScanFinder(input.scans);
  const withSeries = seriesFinder(input.scans);
  const referencesOf = (file: MaskFile): string[] =>
    file.format === 'seg' ? file.references.seriesUids : [];
  const chosen = input.scans.filter(({ id }) => id === input.chosenId);
  const unmatched: string[] = [];

  function scanOf(path: string, file?: MaskFile): KnownScan | undefined {
    if (input.chosenId !== null) return chosen[0];
    const referenced = new Set((file ? referencesOf(file) : []).flatMap(withSeries));
    const found =
      referenced.size === 1
        ? [...referenced]
        : finder.find(path, file?.format === 'volume' ? file.grid : null);
    if (found.length === 1) return found[0] as KnownScan;
    if (file && found.length === 0)
      unmatched.push(`${path}: its path names no patient or scan of this study.`);
    if (file && found.length > 1)
      unmatched.push(
        `${path}: it may be of ${found.length} scans. Put it in a folder "baseline" or "followup", or upload it for one scan.`,
      );
    return undefined;
  }

  const filesOf = groupBy(files, (file) => scanOf(file.path, file));
  const damageOf = groupBy(damaged, ({ path }) => scanOf(path));
  const scans = input.scans.flatMap((scan) => {
    const [own = [], [damage] = []] = [filesOf.get(scan), damageOf.get(scan)];
    if (own.length === 0 && !damage) return [];
    const nameOf = (path: string): string | null => {
      const name = structureNamedBy(path) ?? '';
      if (canonicalName(name)) return name;
      const rest = finder.withoutNames(name, scan);
      // A lone file is as likely to be named for its patient as for its structure.
      return rest !== '' && (own.length > 1 || canonicalName(rest)) ? rest : null;
    };
    const bundle: MaskBundle = {
      files: own,
      fileNames: new Map(own.map(({ path }) => [path, nameOf(path)])),
      seriesUids: own.flatMap(referencesOf).filter((uid) => withSeries(uid).includes(scan)),
    };
    const foreign = own.find((file) => {
      if (file.format === 'volume')
        return !sameGrid(file.grid, scan.grid) && input.scans.some(({ grid }) => sameGrid(file.grid, grid));
      const referenced = referencesOf(file).flatMap(withSeries);
      return referenced.length > 0 && !referenced.includes(scan);
    });
    const fault = foreign ? `${foreign.path}: it was drawn on another scan of this study.` : null;
    return { scanId: scan.id, bundle: serialize(bundle), damage: damage ? skippedLine(damage) : fault };
  });
  return { scans, unmatched: [...(damageOf.get(undefined) ?? []).map(skippedLine), ...unmatched] };
}
