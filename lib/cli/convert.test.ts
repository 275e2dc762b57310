import { existsSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { Command } from 'commander';
import { describe, expect, it, vi } from 'vitest';
import { reorient } from '@/lib/domain/imaging/reorient';
import { scale, subtract } from '@/lib/domain/imaging/vector';
import type { Volume } from '@/lib/domain/imaging/volume';
import { writeNifti } from '@/lib/formats/scans/nifti/write-nifti';
import { readScan } from '@/lib/formats/scans/read-scan';
import { makePhantom, PHANTOM } from '@/lib/testing/phantom';
import { expectSameVolume } from '@/lib/testing/phantom-checks';
import { dicomFiles } from '@/lib/testing/write-dicom';
import { inFolder, temporaryFile, temporaryFolder } from '@/lib/testing/write-temporary';
import { addConvertCommand } from './convert';
import { addInspectCommand } from './inspect';

const phantom = makePhantom();

async function run(...args: string[]): Promise<string> {
  const program = new Command().exitOverride();
  addInspectCommand(program);
  addConvertCommand(program);
  const [stdout, stderr] = [process.stdout, process.stderr].map((stream) =>
    vi.spyOn(stream, 'write').mockReturnValue(true),
  );
  try {
    await program.parseAsync(args, { from: 'user' });
    return stdout.mock.calls.map(([text]) => text).join('');
  } finally {
    stdout.mockRestore();
    stderr.mockRestore();
  }
}

async function convert(source: string, ...options: string[]) {
  const out = path.join(temporaryFolder(), 'out.nii.gz');
  const { warnings } = JSON.parse(await run('convert', source, out, '--json', ...options)) as {
    warnings: string[];
  };
  return { ...(await readScan(out)), warnings };
}

describe('inspect and convert', () => {
  it('list the scans, and convert the one that is chosen', async () => {
    const later = dicomFiles(phantom, { tags: { StudyDate: '20240601' }, omit: [3] });
    const folder = temporaryFolder({
      ...inFolder('a', dicomFiles(phantom)),
      ...inFolder('b', later),
      'cut.nii.gz': gzipSync(writeNifti(phantom)).subarray(0, -40),
    });
    const listing = await run('inspect', folder, '--json');
    const { scans, skipped } = JSON.parse(listing) as { scans: { id: string }[]; skipped: unknown[] };
    expect(scans).toMatchObject([
      {
        date: '2024-01-15',
        description: 'Phantom',
        size: [48, 52, 24],
        spacing: [1.5, 1.25, 2],
        warnings: [],
      },
      { date: '2024-06-01', warnings: [expect.stringContaining('missing')] },
    ]);
    expect(skipped).toMatchObject([{ path: 'cut.nii.gz', reason: expect.stringContaining('truncated') }]);
    expect(listing).not.toContain('PHANTOM-1');
    expect(await run('inspect', folder)).toMatch(/2024-01-15 +Phantom +48×52×24 +1.5×1.25×2 mm +a\n/);
    expectSameVolume((await convert(folder, '--scan', scans[0].id)).volume, phantom);
  });

  it('fail on unusable input or a wrong output name, and leave no file', async () => {
    const cut = temporaryFile('cut.nii', writeNifti(phantom).subarray(0, 999));
    await expect(run('inspect', cut)).rejects.toMatchObject({ name: 'InputError' });
    await expect(run('convert', cut, `${cut}.out.nii`)).rejects.toThrow(/cut\.nii.*truncated/);
    await expect(run('convert', cut, 'out.png')).rejects.toMatchObject({ code: 'commander.invalidArgument' });
    expect(existsSync(`${cut}.out.nii`)).toBe(false);
  });
});

describe('convert --like', () => {
  const labelled = ({ grid, hu }: Volume): Volume => ({
    grid,
    hu: hu.map((value) => 4 * ([PHANTOM.sphere.hu, PHANTOM.marker.hu].indexOf(value) + 1)),
  });
  const like = (mask: Volume) =>
    convert(temporaryFile('mask.nii', writeNifti(mask)), '--like', temporaryFolder(dicomFiles(phantom)));

  it('matches a mask on another grid and in another orientation in patient space @faults', async () => {
    // Three times as fine, about the same centre, so that each of the scan's voxels has one of the mask's at its centre.
    const spacingMm = scale(phantom.grid.spacingMm, 1 / 3);
    const fine = makePhantom({
      size: scale(phantom.grid.size, 3),
      spacingMm,
      originMm: subtract(phantom.grid.originMm, spacingMm),
    });
    const { volume } = await like(reorient(labelled(fine), { from: [1, 2, 0], flip: [true, false, true] }));
    expectSameVolume(volume, labelled(phantom));
    expect(new Set(volume.hu)).toEqual(new Set([0, 4, 8]));
  });

  it('refuses a mask that lies elsewhere', async () => {
    await expect(like(labelled(makePhantom({ originMm: [500, 0, 0] })))).rejects.toThrow(
      /not in the same patient space/,
    );
  });
});

describe("convert with CT-RATE's metadata", () => {
  const volumeFile = (volume: Volume) => temporaryFile('valid_1_a_1.nii.gz', gzipSync(writeNifti(volume)));
  const firstRelease = (intercept: number, slope = 1) =>
    volumeFile({
      grid: { ...phantom.grid, spacingMm: [1, 1, 1], originMm: [0, 0, 0] },
      hu: phantom.hu.map((hu) => (hu - intercept) / slope),
    });
  const metadata = (
    intercept: number | string,
    { slope = 1, zSpacing = '2.0', name = 'valid_1_a_1.nii.gz' } = {},
  ) => {
    const header =
      'VolumeName,ImagePositionPatient,ImageOrientationPatient,XYSpacing,RescaleIntercept,RescaleSlope,ZSpacing';
    const row = `${name},"[-30, -45, -120]","[1, 0, 0, 0, 1, 0]","[1.5, 1.25]",${intercept},${slope},${zSpacing}`;
    return ['--metadata', temporaryFile('metadata.csv', Buffer.from(`${header}\n${row}\n`))];
  };

  it.each([
    [-1024, 1],
    [-8192, 1],
    [-1024, 0.5],
  ])('joins the first release (intercept %i, slope %f) @faults', async (intercept, slope) => {
    const { volume, facts } = await convert(
      firstRelease(intercept, slope),
      ...metadata(intercept, { slope }),
    );
    expectSameVolume(volume, phantom);
    expect(facts.warnings).toEqual([]);
  });

  it.each([-1024, -8192])('does not rescale the corrected release by %i again @faults', async (intercept) => {
    const { volume, warnings } = await convert(volumeFile(phantom), ...metadata(intercept));
    expectSameVolume(volume, phantom);
    expect(warnings).toEqual([]);
  });

  it('warns when the rescale does not bring air to −1000 @faults', async () => {
    expect((await convert(firstRelease(-8192), ...metadata(-1024))).warnings.join()).toContain('No air');
  });

  it('claims no millimetres without the table or its ZSpacing, even in the file that it writes @faults', async () => {
    expect((await convert(firstRelease(-1024))).facts).toMatchObject({
      spacingUnknown: true,
      orientationUnknown: true,
    });
    expect(
      (await convert(firstRelease(-1024), ...metadata(-1024, { zSpacing: '' }))).facts.spacingUnknown,
    ).toBe(true);
  });

  it("keeps a real header's spacing, and says that the table differs", async () => {
    const { volume, warnings } = await convert(volumeFile(phantom), ...metadata(0, { zSpacing: '5' }));
    expectSameVolume(volume, phantom);
    expect(warnings.join()).toContain('disagrees');
  });

  it('names a missing row and a bad cell', async () => {
    await expect(convert(firstRelease(0), ...metadata(0, { name: 'other' }))).rejects.toThrow(
      'no row whose VolumeName',
    );
    await expect(convert(firstRelease(0), ...metadata('x'))).rejects.toThrow(
      'row 2, column RescaleIntercept',
    );
  });
});
