import path from 'node:path';
import type { PairRequest } from '@/lib/contracts/imports';
import { InputError } from '@/lib/domain/input-error';
import { findScans, type FoundScan } from '@/lib/formats/scans/find-scans';

const MAX_LISTED = 5;

function listed(entries: string[]): string {
  const more = entries.length - MAX_LISTED;
  return entries.slice(0, MAX_LISTED).join('; ') + (more > 0 ? `; and ${more} more` : '');
}

const describe = ({ id, facts, grid, path: file }: FoundScan): string =>
  `${[facts.description ?? file, facts.date, `${grid.size[2]} slices`].filter(Boolean).join(', ')} (id ${id})`;

const lengthMm = ({ grid }: FoundScan): number => Math.round((grid.size[2] * grid.spacingMm[2]) / 20) * 20;
const isOriginal = ({ identity }: FoundScan): number => Number(identity.imageType[0] !== 'DERIVED');

/** The one scan that a path stands for. Of one exam's series it takes the longest, and then the thinnest. */
export async function chooseScan(
  source: PairRequest['baseline'],
  options: { name: string; followLinks: boolean; onProgress(fraction: number): void },
): Promise<{ found: FoundScan; notes: string[] }> {
  const { name, followLinks } = options;
  const { scans, skipped } = await findScans(source.path, {
    followLinks,
    onProgress: (done, total) => options.onProgress(done / total),
  });
  const reasons = (files: typeof skipped): string =>
    listed(files.map((file) => `${file.path}: ${file.reason.replace(/\.$/, '')}`));
  const damaged = skipped.filter((file) => file.damaged);
  // The damaged file may belong to the very series that is wanted, so no other is taken in its place unasked.
  if (damaged.length > 0 && !scans.some(({ id }) => id === source.scanId))
    throw new InputError(`${reasons(damaged)}.`);
  if (scans.length === 0) {
    throw new InputError(
      `${path.basename(source.path)} holds no CT scan${skipped.length > 0 ? `. ${reasons(skipped)}` : ''}.`,
    );
  }

  const candidates = scans.filter(({ id }) => id === (source.scanId ?? id));
  if (candidates.length === 0) {
    throw new InputError(
      `The ${name} has no scan with the id ${source.scanId}. It has: ${listed(scans.map(describe))}.`,
    );
  }
  if (
    new Set(candidates.map(({ id, identity }) => `${identity.patientId} ${identity.studyUid ?? id}`)).size > 1
  ) {
    throw new InputError(
      `The ${name} holds more than one exam: ${listed(scans.map(describe))}. Give just one.`,
    );
  }
  const [found, ...others] = candidates.sort(
    (a, b) =>
      isOriginal(b) - isOriginal(a) || lengthMm(b) - lengthMm(a) || a.grid.spacingMm[2] - b.grid.spacingMm[2],
  );
  const notes = skipped.length > 0 ? [`Set aside from the ${name}: ${reasons(skipped)}.`] : [];
  if (others.length > 0)
    notes.push(`The ${name} is ${describe(found)}. Not used: ${listed(others.map(describe))}.`);
  return { found, notes };
}
