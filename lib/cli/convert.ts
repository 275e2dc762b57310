import { readFile } from 'node:fs/promises';
import { InvalidArgumentError, type Command } from 'commander';
import { matchLabels } from '@/lib/domain/imaging/match-labels';
import { InputError } from '@/lib/domain/input-error';
import { indexMetadata } from '@/lib/formats/scans/ct-rate-metadata';
import type { FoundScan } from '@/lib/formats/scans/find-scans';
import { loadScan, type LoadedScan } from '@/lib/formats/scans/load-scan';
import { saveNifti } from '@/lib/formats/scans/nifti/save-nifti';
import { chooseScan } from '@/lib/formats/scans/choose-scan';
import { naming } from '@/lib/formats/scans/refusal';
import type { ScanOverride } from '@/lib/formats/scans/scan-override';
import { readTable } from '@/lib/formats/tables/read-table';
import { nameKey } from '@/lib/formats/tables/table';
import { formatSpacing, scanSummary } from './inspect';
import { printProgress, printResult, type OutputOptions } from './output';

function niftiName(file: string): string {
  if (!/\.nii(\.gz)?$/i.test(file)) throw new InvalidArgumentError('It must end in .nii.gz or .nii.');
  return file;
}

async function readOverride(tablePath: string, { path, source }: FoundScan): Promise<ScanOverride> {
  if (source.format === 'dicom') throw new InputError(`${path} is DICOM, which needs no --metadata table.`);
  const bytes = await naming(tablePath, () => readFile(tablePath));
  const table = await readTable(bytes, tablePath, {
    isKnownColumn: (name) => nameKey(name) === 'volumename',
  });
  const override = indexMetadata(table)(path);
  if (!override) throw new InputError(`${tablePath} has no row whose VolumeName is ${path}.`);
  return override;
}

async function onGridOf(
  scanPath: string,
  maskPath: string,
  { volume, facts }: LoadedScan,
): Promise<Pick<LoadedScan, 'volume' | 'facts'>> {
  const { found } = await chooseScan(scanPath, { followLinks: true });
  const unplaced = [{ path: maskPath, facts }, found].find(
    (each) => each.facts.spacingUnknown || each.facts.orientationUnknown,
  );
  if (unplaced)
    throw new InputError(`${unplaced.path} has no geometry, so the mask cannot be matched to the scan.`);
  if (facts.resampled)
    throw new InputError(`${maskPath} is sheared, and straightening it would blend its labels.`);
  const matched = matchLabels(volume, found.grid);
  if (!matched.hu.some(Boolean) && volume.hu.some(Boolean))
    throw new InputError(
      `${maskPath} lies wholly outside ${scanPath}: they are not in the same patient space.`,
    );
  return { volume: matched, facts: { ...facts, warnings: [] } };
}

export function addConvertCommand(program: Command): void {
  program
    .command('convert')
    .description('write a scan as DeltaRead would store it: Hounsfield units on an LPS grid, as NIfTI')
    .argument('<path>', 'DICOM, NIfTI, MetaImage or NRRD')
    .argument('<out>', 'the file to write: .nii.gz or .nii', niftiName)
    .option('--scan <id>', 'where the path holds several scans, the id that `inspect` shows')
    .option('--metadata <table>', "CT-RATE's metadata table, for spacing and rescale that the header lacks")
    .option('--like <scan>', 'take <path> for a mask, and write its labels on the grid of this scan')
    .option('--json', 'print one JSON document')
    .action(
      async (
        path: string,
        out: string,
        options: OutputOptions & { scan?: string; metadata?: string; like?: string },
      ) => {
        const { found } = await chooseScan(path, { scanId: options.scan, followLinks: true });
        const override =
          options.metadata === undefined ? undefined : await readOverride(options.metadata, found);
        const loaded = await loadScan(found, { override });
        const scan = options.like === undefined ? loaded : await onGridOf(options.like, path, loaded);
        for (const warning of scan.facts.warnings) printProgress(`Warning: ${warning}`);
        await saveNifti(out, scan);
        const written = { ...found, grid: scan.volume.grid, facts: scan.facts };
        printResult(
          options,
          { output: out, ...scanSummary(written), sourceSha256: loaded.sourceSha256 },
          () => `Wrote ${out}: ${written.grid.size.join('×')} voxels, spacing ${formatSpacing(written)}.`,
        );
      },
    );
}
