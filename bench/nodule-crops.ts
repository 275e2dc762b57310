import { mkdtemp, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { unzipSync } from 'fflate';
import type { Volume } from '@/lib/domain/imaging/volume';
import { readScan } from '@/lib/formats/scans/read-scan';

type Crops = AsyncGenerator<{ image: Volume; mask: Volume }>;
type Wanted = (patient: string) => boolean;

export const SCAN_SUFFIX = /\.(nii|nii\.gz|mha|nrrd)$/;
const isWanted = (name: string, wanted: Wanted): boolean =>
  SCAN_SUFFIX.test(name) && wanted(path.basename(name).replace(SCAN_SUFFIX, '').split('_')[0]);

async function* inFolder(folder: string, wanted: Wanted): Crops {
  const read = async (...parts: string[]): Promise<Volume> =>
    (await readScan(path.join(folder, ...parts))).volume;
  for (const name of (await readdir(path.join(folder, 'image'))).sort()) {
    if (isWanted(name, wanted)) yield { image: await read('image', name), mask: await read('mask', name) };
  }
}

async function* inZip(zip: string, wanted: Wanted): Crops {
  const files = unzipSync(await readFile(zip), { filter: ({ name }) => isWanted(name, wanted) });
  const folder = await mkdtemp(path.join(tmpdir(), 'nodules-'));
  const read = async (name: string): Promise<Volume> => {
    const file = path.join(folder, path.basename(name));
    await writeFile(file, files[name]);
    return (await readScan(file)).volume;
  };
  try {
    for (const name of Object.keys(files).filter((file) => file.startsWith('image/'))) {
      yield { image: await read(name), mask: await read(name.replace('image/', 'mask/')) };
    }
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** The chosen patients' crops, from a folder or a zip with image/ and mask/. */
export async function* readCrops(source: string, wanted: Wanted): Crops {
  yield* ((await stat(source)).isDirectory() ? inFolder : inZip)(source, wanted);
}
