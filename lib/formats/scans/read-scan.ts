import type { Scan } from '@/lib/domain/imaging/scan';
import { chooseScan } from './choose-scan';
import { loadScan } from './load-scan';
import type { ScanOverride } from './scan-override';

/** The path is trusted, so its links are followed. */
export async function readScan(
  path: string,
  options: { scanId?: string; override?: ScanOverride } = {},
): Promise<Scan> {
  const { found } = await chooseScan(path, { scanId: options.scanId, followLinks: true });
  const { volume, facts } = await loadScan(found, options);
  return { volume, facts };
}
