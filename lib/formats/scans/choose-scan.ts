import { suggestSeries } from '@/lib/domain/cohort/suggest-series';
import { InputError } from '@/lib/domain/input-error';
import { findScans, type SearchOptions } from './find-scans';
import { cohortScanOf, type FoundScan, type SkippedFile } from './found-scan';

const MOST_LISTED = 20;

export function list(lines: string[]): string {
  const others = lines.length > MOST_LISTED ? [`and ${lines.length - MOST_LISTED} more`] : [];
  return [...lines.slice(0, MOST_LISTED), ...others].map((line) => `\n  ${line}`).join('');
}

export const scanLine = ({ id, path, grid, facts }: FoundScan): string =>
  [id, grid.size.join('×'), facts.date, facts.description, path].filter(Boolean).join('  ');
export const skippedLine = ({ path, reason }: SkippedFile): string => `${path}: ${reason}`;

export function noScanError(path: string, skipped: SkippedFile[]): InputError {
  const damaged = skipped.filter((file) => file.damaged);
  return new InputError(
    `${path} holds no usable CT scan.${list((damaged.length > 0 ? damaged : skipped).map(skippedLine))}`,
  );
}

export interface ChoiceOptions extends SearchOptions {
  scanId?: string;
  /** Of several series of one exam, take the fullest instead of asking which. */
  bestOfExam?: boolean;
}

/** The one scan that a path stands for, with what else is there. */
export async function chooseScan(
  path: string,
  options: ChoiceOptions = {},
): Promise<{ found: FoundScan; others: FoundScan[]; skipped: SkippedFile[] }> {
  const { scans, skipped } = await findScans(path, options);
  if (scans.length === 0) throw noScanError(path, skipped);
  const held = list(scans.map(scanLine));
  const taking = (id: string) => {
    const found = scans.find((scan) => scan.id === id);
    if (!found) throw new InputError(`${path} holds no scan with the id ${id}. It holds:${held}`);
    return { found, others: scans.filter((scan) => scan !== found), skipped };
  };
  if (options.scanId !== undefined) return taking(options.scanId);
  if (scans.length > 1 && !options.bestOfExam)
    throw new InputError(`${path} holds ${scans.length} scans; choose one by its id:${held}`);
  if (new Set(scans.map(({ id, identity }) => `${identity.patientId} ${identity.studyUid ?? id}`)).size > 1)
    throw new InputError(`${path} holds more than one exam. Give just one of:${held}`);
  // The scan that was meant may be the damaged one.
  const damaged = skipped.filter((file) => file.damaged).map(skippedLine);
  if (damaged.length > 0) {
    throw new InputError(
      `${path} holds damaged files:${list(damaged)}\nTo read a scan that is sound, choose it by its id:${held}`,
    );
  }
  return taking(suggestSeries([scans.map(cohortScanOf)])[0].id);
}
