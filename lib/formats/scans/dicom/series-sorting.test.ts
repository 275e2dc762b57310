import path from 'node:path';
import { describe, expect, it } from 'vitest';
import type { Volume } from '@/lib/domain/imaging/volume';
import { makePhantom } from '@/lib/testing/phantom';
import { expectSameVolume } from '@/lib/testing/phantom-checks';
import { dicomFiles, type DicomOptions, type DicomTags, type Files } from '@/lib/testing/write-dicom';
import { encodeDicom } from '@/lib/testing/write-dicom-elements';
import { inFolder, temporaryFolder } from '@/lib/testing/write-temporary';
import { findScans } from '../find-scans';
import { loadScan } from '../load-scan';
import { readScan } from '../read-scan';
import { DICOMDIR_CLASS } from './dicomdir';
import { EXPLICIT_LITTLE } from './transfer-syntax';

const phantom = makePhantom({ size: [12, 13, 8], spacingMm: [6, 5, 6] });
const brighter: Volume = { ...phantom, hu: phantom.hu.map((hu) => hu + 50) };
const series = (prefix: string, options: DicomOptions = {}, volume = phantom) =>
  dicomFiles(volume, { fileName: (k) => `${prefix}${k}.dcm`, ...options });
const single = (name: string, tags: DicomTags) => series(name, { tags, omit: [1, 2, 3, 4, 5, 6, 7] });
const find = (files: Files) => findScans(temporaryFolder(files));

async function expectScans(files: Files, expected: Volume[]) {
  const search = await find(files);
  const loaded = await Promise.all(search.scans.map(async (scan) => (await loadScan(scan)).volume));
  expect(loaded).toHaveLength(expected.length);
  loaded.sort((a, b) => a.hu[0] - b.hu[0]).forEach((volume, n) => expectSameVolume(volume, expected[n]));
  return search;
}

describe('sorting files into scans', () => {
  it('counts the same file once, also under a new UID @faults', async () => {
    const renamed = single('again', { SOPInstanceUID: '1.2.3' });
    const { scans, skipped } = await expectScans(
      { ...series('a'), ...inFolder('copy', series('a')), ...renamed },
      [phantom],
    );
    expect(scans[0].facts.warnings).toEqual([]);
    expect(skipped.map(({ reason }) => reason)).toEqual(Array(9).fill('It is a duplicate of another file.'));
  });

  it('keeps every slice when an anonymiser gave all one UID', async () => {
    await expectScans(series('a', { tags: { SOPInstanceUID: '1.2.3' } }), [phantom]);
  });

  it('does not split a series whose acquisition number rises along it', async () => {
    await expectScans(series('a', { sliceTags: (k) => ({ AcquisitionNumber: k >> 2 }) }), [phantom]);
  });

  it.each<[string, (k: number, phase: number) => DicomTags]>([
    ['acquisition number', (_, phase) => ({ AcquisitionNumber: phase })],
    ['kernel', (_, phase) => ({ ConvolutionKernel: `B${phase}` })],
    ['time', (_, phase) => ({ AcquisitionTime: `10000${phase}` })],
    ['instance numbers, one pass after the other', (k, phase) => ({ InstanceNumber: 8 * phase + k })],
    ['instance numbers, there and back', (k, phase) => ({ InstanceNumber: phase ? 15 - k : k })],
    ['instance numbers, in turns', (k, phase) => ({ InstanceNumber: 2 * k + phase })],
    ['turns of the gantry', (k, phase) => ({ AcquisitionNumber: 2 * phase + (k >> 2) })],
    ['turns of a cine scan', (k, phase) => ({ AcquisitionNumber: 2 * (k >> 2) + phase })],
    ['nothing but their pixels and names', () => ({})],
  ])('separates two phases under one series UID by %s @faults', async (_, tags) => {
    const phase = (n: number) => ({
      sliceTags: (k: number) => ({ SOPInstanceUID: `1.${n}.${k}`, ...tags(k, n) }),
    });
    const { scans } = await expectScans({ ...series('a', phase(0)), ...series('b', phase(1), brighter) }, [
      phantom,
      brighter,
    ]);
    expect(scans[0].id).not.toBe(scans[1].id);
    expect(scans[0].facts.warnings.join()).toContain('2 acquisitions');
  });

  it('separates a short phase from a longer one that starts beyond it', async () => {
    const short = series('a', { omit: [0, 1, 6, 7] });
    const long = series('b', { sliceTags: (k) => ({ InstanceNumber: 100 + k }) }, brighter);
    const { scans } = await find({ ...short, ...long });
    expect(scans.map(({ grid }) => grid.size[2])).toEqual([4, 8]);
  });

  it('separates phases whose slices fall between each other', async () => {
    const shifted: Volume = { ...brighter, grid: { ...phantom.grid, originMm: [-30, -45, -117] } };
    await expectScans({ ...series('a'), ...series('b', { tags: { AcquisitionNumber: 2 } }, shifted) }, [
      phantom,
      shifted,
    ]);
  });

  it.each<DicomTags>([{ StudyDate: '20240601' }, { PatientID: 'OTHER' }, { PatientName: 'Other' }])(
    'never merges halves that differ in %o, even under the same UIDs @faults',
    async (tags) => {
      const uids = { StudyInstanceUID: '1.2', SeriesInstanceUID: '1.2.3' };
      const { scans } = await find(series('a', { tags: uids, sliceTags: (k) => (k < 4 ? {} : tags) }));
      expect(scans.map(({ grid }) => grid.size[2])).toEqual([4, 4]);
    },
  );

  it('sets aside and lists what is no slice @faults', async () => {
    const report = encodeDicom(
      { SOPClassUID: '1.2.840.10008.5.1.4.1.1.88.67', Modality: 'SR' },
      EXPLICIT_LITTLE,
    );
    const { skipped } = await expectScans(
      {
        ...series('a'),
        ...single('scout', { ImageType: 'ORIGINAL\\PRIMARY\\LOCALIZER' }),
        ...single('mr', { Modality: 'MR' }),
        ...single('screen', { SOPClassUID: '1.2.840.10008.5.1.4.1.1.7', ImagePositionPatient: null }),
        ...single('map', { ImageOrientationPatient: [0, 1, 0, 0, 0, -1], InstanceNumber: 0 }),
        'dose.dcm': report,
        '__MACOSX/._a0.dcm': Buffer.from('x'),
        'Thumbs.db': Buffer.from('x'),
        LOCKFILE: Buffer.alloc(0),
      },
      [phantom],
    );
    expect(Object.fromEntries(skipped.map(({ path, reason }) => [path, reason]))).toEqual({
      'scout0.dcm': expect.stringContaining('scout'),
      'mr0.dcm': expect.stringContaining('MR'),
      'screen0.dcm': expect.stringContaining('screen capture'),
      'map0.dcm': expect.stringContaining('orientation'),
      'dose.dcm': expect.stringContaining('dose report'),
      '__MACOSX/._a0.dcm': expect.stringContaining('system file'),
      'Thumbs.db': expect.stringContaining('system file'),
      LOCKFILE: expect.stringContaining('not a scan'),
    });
    expect(skipped.some(({ damaged }) => damaged)).toBe(false);
  });

  it('gives the preview what shows a head filed as a chest, or two reconstructions of one exam', async () => {
    const { scans } = await find({
      ...series('a', { tags: { BodyPartExamined: 'HEAD', BurnedInAnnotation: 'YES' } }),
      ...series('b', { tags: { SeriesNumber: 3, ConvolutionKernel: 'B70f' } }),
    });
    expect(scans[0].identity).toMatchObject({
      patientId: 'PHANTOM-1',
      bodyPart: 'HEAD',
      studyTime: '09:30:00',
      burnedInAnnotation: true,
    });
    expect(scans[1].identity.studyUid).toBe(scans[0].identity.studyUid);
    expect(scans[1].facts.kernel).toBe('B70f');
    expect(JSON.stringify(scans.map(({ facts }) => facts))).not.toMatch(/PHANTOM-1|Phantom\^|2\.25\./);
  });
});

describe('a damaged member', () => {
  const cut = (files: Files, name: string, length: number) => ({
    ...files,
    [name]: files[name].subarray(0, length),
  });
  const other = series('b', { tags: { SeriesNumber: 3 } }, brighter);

  it('refuses its own series by its name, and the rest goes on @faults', async () => {
    const { skipped } = await expectScans({ ...cut(series('a'), 'a7.dcm', -10), ...other }, [brighter]);
    expect(skipped).toMatchObject([
      { path: 'a7.dcm', reason: expect.stringContaining('truncated'), damaged: true },
      { reason: 'Series 2 is refused, because its file a7.dcm cannot be read.', damaged: true },
    ]);
  });

  it('is laid to the series with a gap when it no longer names one', async () => {
    const { scans } = await expectScans({ ...cut(series('a'), 'a3.dcm', 0), ...other }, [brighter]);
    expect(scans[0].facts.warnings.join()).toContain('damaged file in the same folder');
  });

  it('costs nothing where an intact copy is there', async () => {
    await expectScans(
      { ...inFolder('first', cut(series('a'), 'a7.dcm', -10)), ...inFolder('second', series('a')) },
      [phantom],
    );
  });
});

describe('a DICOMDIR', () => {
  it('leads to its own files in either case, and tells which are absent', async () => {
    const tags = { SeriesInstanceUID: '1.2.3' };
    const records = [tags, ...[...Array(8).keys()].map((k) => ({ ReferencedFileID: `CT\\IM${k}` }))];
    const folder = temporaryFolder({
      DICOMDIR: encodeDicom(
        { SOPClassUID: DICOMDIR_CLASS, DirectoryRecordSequence: records },
        EXPLICIT_LITTLE,
      ),
      ...dicomFiles(phantom, { tags, omit: [7], fileName: (k) => `ct/im${k}` }),
      ...series('unlisted'),
    });
    const { skipped } = await findScans(path.join(folder, 'DICOMDIR'));
    expect(skipped).toMatchObject([{ path: 'CT/IM7', reason: expect.stringContaining('absent') }]);
    expect((await readScan(path.join(folder, 'DICOMDIR'))).facts.warnings.join()).toContain(
      'slices may be missing',
    );
  });
});
