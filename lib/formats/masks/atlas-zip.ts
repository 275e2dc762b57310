import { pipeline, Readable } from 'node:stream';
import { createGzip } from 'node:zlib';
import { ZipFile } from 'yazl';
import type { Grid } from '@/lib/domain/imaging/grid';
import type { MaskSet, Runs } from '@/lib/domain/masks/mask-set';
import { NiftiFields } from '../scans/nifti/nifti-fields';
import { niftiHeader } from '../scans/nifti/write-nifti';

const NIFTI_UINT8 = 2;

function* niftiParts(runs: Runs, grid: Grid): Iterable<Uint8Array> {
  const header = niftiHeader(grid);
  const fields = new NiftiFields(header, 1, true);
  fields.set('datatype', [NIFTI_UINT8]);
  fields.set('bitpix', [8]);
  yield header;
  const area = grid.size[0] * grid.size[1];
  for (let k = 0, r = 0; k < grid.size[2]; k++) {
    const slice = new Uint8Array(area);
    for (; runs[r] < (k + 1) * area; r += 2) slice.fill(1, runs[r] - k * area, runs[r + 1] - k * area);
    yield slice;
  }
}

/** The set as AbdomenAtlas lays it out: a binary NIfTI file for each declared structure. */
export function atlasZip({ grid, structures }: MaskSet): Readable {
  const zip = new ZipFile();
  const taken = new Set<string>();
  for (const { name, runs } of structures) {
    let fileName = name.replace(/[^\p{L}\p{N} _-]+/gu, '_');
    while (taken.has(fileName.toLowerCase())) fileName += '_';
    taken.add(fileName.toLowerCase());
    zip.addReadStreamLazy(`segmentations/${fileName}.nii.gz`, { compress: false }, (ready) =>
      ready(
        null,
        pipeline(
          Readable.from(niftiParts(runs, grid), { objectMode: false }),
          createGzip({ level: 1 }),
          () => {},
        ),
      ),
    );
  }
  zip.end();
  return zip.outputStream as Readable;
}
