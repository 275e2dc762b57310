import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { unzipSync } from 'fflate';
import { readScan } from '@/lib/formats/scans/read-scan';

/** The chosen patients' crops, from a zip with image/ and mask/. */
export async function* readCrops(zip: string, wanted: (patient: string) => boolean) {
  const files = unzipSync(await readFile(zip), {
    filter: ({ name }) => name.endsWith('.nii.gz') && wanted(path.basename(name).split('_')[0]),
  });
  const folder = await mkdtemp(path.join(tmpdir(), 'nodules-'));
  const read = async (name: string) => {
    const file = path.join(folder, 'crop.nii.gz');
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
