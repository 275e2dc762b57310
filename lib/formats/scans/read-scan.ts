import type { Scan } from '@/lib/domain/imaging/scan';
import { InputError } from '@/lib/domain/input-error';
import { findScans } from './find-scans';
import type { FoundScan, SkippedFile } from './found-scan';
import { loadScan } from './load-scan';
import type { ScanOverride } from './scan-override';

const MOST_LISTED = 20;

function list(lines: string[]): string {
  const others = lines.length > MOST_LISTED ? [`and ${lines.length - MOST_LISTED} more`] : [];
  return [...lines.slice(0, MOST_LISTED), ...others].map((line) => `\n  ${line}`).join('');
}

const scanLine = ({ id, path, grid, facts }: FoundScan) =>
  [id, grid.size.join('×'), facts.date, facts.description, path].filter(Boolean).join('  ');

export function noScanError(path: string, skipped: SkippedFile[]): InputError {
  const damaged = skipped.filter((file) => file.damaged);
  const causes = (damaged.length > 0 ? damaged : skipped).map((file) => `${file.path}: ${file.reason}`);
  return new InputError(`${path} holds no usable CT scan.${list(causes)}`);
}

/** The one scan at `path`, or the one with the given id. The path is trusted, so its links are followed. */
export async function chooseScan(path: string, scanId?: string): Promise<FoundScan> {
  const { scans, skipped } = await findScans(path, { followLinks: true });
  if (scans.length === 0) throw noScanError(path, skipped);
  if (scanId !== undefined) {
    const chosen = scans.find(({ id }) => id === scanId);
    if (chosen) return chosen;
    throw new InputError(
      `${path} holds no scan with the id ${scanId}. It holds:${list(scans.map(scanLine))}`,
    );
  }
  if (scans.length > 1) {
    throw new InputError(
      `${path} holds ${scans.length} scans; choose one by its id:${list(scans.map(scanLine))}`,
    );
  }
  // The scan that was meant may be the damaged one.
  const damaged = skipped.filter((file) => file.damaged).map((file) => `${file.path}: ${file.reason}`);
  if (damaged.length > 0) {
    throw new InputError(
      `${path} holds damaged files:${list(damaged)}\nTo read the scan that is sound, choose it by its id:${list(scans.map(scanLine))}`,
    );
  }
  return scans[0];
}

export async function readScan(
  path: string,
  options: { scanId?: string; override?: ScanOverride } = {},
): Promise<Scan> {
  const { volume, facts } = await loadScan(await chooseScan(path, options.scanId), options);
  return { volume, facts };
}
