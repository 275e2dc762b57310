import type { Command } from 'commander';
import { isInputError } from '@/lib/domain/input-error';
import { findScans, type FoundScan, type ScanSearch, type SkippedFile } from '@/lib/formats/scans/find-scans';
import { loadScan } from '@/lib/formats/scans/load-scan';
import { noScanError } from '@/lib/formats/scans/choose-scan';
import { formatTable, printProgress, printResult, type OutputOptions } from './output';

const NAMED_PER_REASON = 5;

/** Only the voxels show a damaged stream, or values that are not Hounsfield units. */
async function readVoxels({ scans, skipped }: ScanSearch): Promise<ScanSearch> {
  const checked: ScanSearch = { scans: [], skipped: [...skipped] };
  for (const [n, found] of scans.entries()) {
    if (scans.length > 1) printProgress(`Reading scan ${n + 1} of ${scans.length}: ${found.path}`);
    try {
      checked.scans.push({ ...found, facts: (await loadScan(found)).facts });
    } catch (error) {
      if (!isInputError(error)) throw error;
      checked.skipped.push({
        path: found.path,
        reason: error.message.replace(`${found.path}: `, ''),
        damaged: true,
      });
    }
  }
  return checked;
}

export const scanSummary = ({
  id,
  path,
  grid,
  facts,
}: Pick<FoundScan, 'id' | 'path' | 'grid' | 'facts'>) => ({
  id,
  path,
  ...facts,
  size: grid.size,
  spacing: grid.spacingMm,
  origin: grid.originMm,
  axes: grid.axes,
});

export const formatSpacing = ({ grid, facts }: Pick<FoundScan, 'grid' | 'facts'>): string =>
  facts.spacingUnknown ? 'unknown' : `${grid.spacingMm.map((mm) => Number(mm.toFixed(3))).join('×')} mm`;

function skippedLines(skipped: SkippedFile[]): string[] {
  const counts = new Map<string, number>();
  const named = skipped.filter(({ reason, damaged }) => {
    const count = (counts.get(reason) ?? 0) + 1;
    if (!damaged) counts.set(reason, count);
    return count <= NAMED_PER_REASON;
  });
  const others = [...counts].filter(([, count]) => count > NAMED_PER_REASON);
  return [
    ...named.map(({ path, reason }) => `  ${path}: ${reason}`),
    ...others.map(([reason, count]) => `  ${count - NAMED_PER_REASON} more files, each: ${reason}`),
  ];
}

function readable({ scans, skipped }: ScanSearch): string {
  const rows = scans.map((scan) => [
    scan.id,
    scan.facts.date ?? '',
    scan.facts.description ?? '',
    scan.grid.size.join('×'),
    formatSpacing(scan),
    scan.path,
  ]);
  const warnings = scans.flatMap(({ id, facts }) => facts.warnings.map((warning) => `  ${id}: ${warning}`));
  return [
    scans.length > 0
      ? formatTable(['Id', 'Date', 'Description', 'Size', 'Spacing', 'Path'], rows)
      : 'No scans.',
    ...(warnings.length > 0 ? [['Warnings:', ...warnings].join('\n')] : []),
    ...(skipped.length > 0 ? [['Skipped:', ...skippedLines(skipped)].join('\n')] : []),
  ].join('\n\n');
}

export function addInspectCommand(program: Command): void {
  program
    .command('inspect')
    .description('list the CT scans in a file, folder, zip or DICOMDIR, and what would be set aside')
    .argument('<path>', 'DICOM, NIfTI, MetaImage or NRRD')
    .option('--headers-only', 'do not read the voxels: fast, but blind to damage within them')
    .option('--json', 'print one JSON document')
    .action(async (path: string, options: OutputOptions & { headersOnly?: boolean }) => {
      const found = await findScans(path, {
        followLinks: true,
        onProgress: (done, total) => {
          if (done % 2000 === 0) printProgress(`Read the headers of ${done} of ${total} files`);
        },
      });
      const search = options.headersOnly ? found : await readVoxels(found);
      printResult(options, { scans: search.scans.map(scanSummary), skipped: search.skipped }, () =>
        readable(search),
      );
      if (search.scans.length === 0) throw noScanError(path, search.skipped);
    });
}
