import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { unzipSync } from 'fflate';
import Papa from 'papaparse';
import { beforeAll, expect, test } from 'vitest';
import { caseImagesApi } from '@/lib/contracts/case-images';
import { dicomwebApi, uidsOf } from '@/lib/contracts/dicomweb';
import { measurementsApi } from '@/lib/contracts/measurements';
import { peopleApi } from '@/lib/contracts/people';
import { readingApi, type Assignment } from '@/lib/contracts/reading';
import type { Vec3 } from '@/lib/domain/imaging/vector';
import type { Evidence, Measurement, Segment } from '@/lib/domain/measurement/evidence';
import { hasPython } from '@/lib/testing/recompute';
import { withoutShifted } from '@/lib/testing/shifted-dates';
import { onEachDatabase, type Person } from '@/lib/testing/test-app';
import { editOf, finishRead, importFiles, openRead, phantomPair } from '@/lib/testing/test-reads';
import { temporaryFolder } from '@/lib/testing/write-temporary';

const segment = (...mm: number[]) => [mm.slice(0, 3), mm.slice(3)] as Segment;
const lesion = (number: number, baseline: Measurement | null, followup: Measurement | null): Evidence => ({
  kind: 'lesion',
  id: `lesion-${number}`,
  number,
  source: number === 4 ? 'deltamed' : 'reader',
  baseline,
  followup,
});

// The baseline's slices lie at even millimetres, and the follow-up's at odd ones.
const ACROSS = segment(2, -10, -100, 8, -2, -100);
const LONG = segment(0, -10, -99, 12, -5, -99);
const SHORT = segment(7.25, -10.5, -99, 4.75, -4.5, -99);
const UPRIGHT = segment(5, -20, -107, 10, -20, -95);
const PIN: Vec3 = [-12, 3.5, -91];
const CENTRE: Vec3 = [14.2, -10.1, -98.6];
const AREA_MM2 = Math.PI * 3 * 5;
const STATISTICS = { areaMm2: AREA_MM2, meanHu: 41.5, sdHu: 7.25, minHu: -12, maxHu: 300 };
const NODULE = { volumeMm3: 4188.790204786391, longMm: 20.5, shortMm: 19.5, meanHu: 299 };
const LESIONS = [
  lesion(
    1,
    { tool: 'length', plane: 'axial', endsMm: ACROSS, lengthMm: 10 },
    { tool: 'axes', plane: 'axial', longEndsMm: LONG, shortEndsMm: SHORT, longMm: 13, shortMm: 6.5 },
  ),
  lesion(
    2,
    { tool: 'ellipse', plane: 'axial', cornersMm: segment(10, 0, -104, 4, -10, -104), ...STATISTICS },
    { tool: 'length', plane: 'coronal', endsMm: UPRIGHT, lengthMm: 13 },
  ),
  lesion(
    3,
    { tool: 'ellipse', plane: 'sagittal', cornersMm: segment(6, 0, -104, 6, -10, -98), ...STATISTICS },
    { tool: 'volume', plane: 'axial', seedMm: PIN, centreMm: CENTRE, method: 'half-maximum/1', ...NODULE },
  ),
  lesion(4, null, { tool: 'point', plane: 'axial', pointMm: PIN }),
];

onEachDatabase(
  (installation) => {
    let [studyId, caseId] = ['', ''];
    let pi: Person;
    let reader: Person;
    let read: Assignment;

    async function exported(client = pi) {
      const reply = await client.call(measurementsApi.export, { studyId });
      const bytes = Buffer.from(await reply.arrayBuffer());
      const files = unzipSync(bytes);
      const table = Buffer.from(files['reports.csv']).toString();
      const { data } = Papa.parse<Record<string, string>>(table, { header: true, skipEmptyLines: true });
      return { bytes, files, rows: data };
    }

    beforeAll(async () => {
      studyId = await installation.study();
      pi = await installation.member(studyId, 'pi');
      reader = await installation.member(studyId, 'physician', 'Reader One');
      caseId = (await importFiles(pi, studyId, phantomPair(1))).result!.cases[0].id;
      read = await openRead(reader, studyId);
      const [first, second] = ['spatialvqa', 'finebench'].map((kind) =>
        read.items.find(({ content }) => content.kind === kind),
      );
      const answer = { type: 'notStated' } as const;
      await reader.call(
        readingApi.save,
        editOf(read, first!, { kind: 'spatialvqa', answer: 'right', evidence: LESIONS }),
      );
      await reader.call(
        readingApi.save,
        editOf(read, second!, { kind: 'finebench', answer, evidence: [LESIONS[0]] }),
      );
      await finishRead(reader, read.id, 4);
    });

    test.skipIf(!hasPython())(
      'highdicom finds each figure where it was drawn, on the served images',
      async () => {
        const { scans } = await pi.call(caseImagesApi.ofCase, { studyId, caseId });
        const series = [uidsOf(scans.baseline!), uidsOf(scans.followup!)];
        const images = [];
        for (const uids of series)
          images.push(...(await (await pi.call(dicomwebApi.seriesMetadata, uids)).json()));
        const { files, rows } = await exported();
        const folder = temporaryFolder({ ...files, 'images.json': Buffer.from(JSON.stringify(images)) });
        const paths = ['images.json', ...rows.map(({ file }) => file)].map((name) => path.join(folder, name));
        const python = process.env.DELTAREAD_TEST_PYTHON!;
        const { stdout, stderr } = await promisify(execFile)(python, ['reference/read_sr.py', ...paths]);
        expect(stderr).toBe('');
        const [baseline, followup] = JSON.parse(stdout);

        const at = (date: number, kind: string, ...points: number[][]) => ({
          kind,
          seriesUid: series[date].seriesUid,
          pointsMm: points.map((point) => point.map((mm) => expect.closeTo(mm, 4))),
        });
        const number = (name: string, value: number, unit: string, ...places: object[]) => ({
          name,
          value,
          unit,
          places,
        });
        const statistics = [
          number('Area', AREA_MM2, 'mm2'),
          number('Mean', 41.5, "[hnsf'U]"),
          number('Standard Deviation', 7.25, "[hnsf'U]"),
          number('Minimum', -12, "[hnsf'U]"),
          number('Maximum', 300, "[hnsf'U]"),
        ];
        const whole = { observer: `Reader^${reader.id.slice(0, 8)}`, completion: 'COMPLETE', images: 24 };
        expect([baseline, followup]).toMatchObject([whole, whole]);
        expect(baseline.groups).toMatchObject([
          {
            trackingId: 'Lesion 1',
            texts: { 'Time Point': 'Baseline' },
            numbers: [number('Length', 10, 'mm', at(0, 'SCOORD POLYLINE', ...ACROSS))],
          },
          {
            region: at(0, 'SCOORD ELLIPSE', [7, -10, -104], [7, 0, -104], [4, -5, -104], [10, -5, -104]),
            numbers: statistics,
          },
          {
            region: at(0, 'SCOORD3D ELLIPSE', [6, -10, -101], [6, 0, -101], [6, -5, -104], [6, -5, -98]),
            numbers: statistics,
          },
        ]);
        const centre = at(1, 'SCOORD3D POINT', CENTRE);
        expect(followup.groups).toMatchObject([
          {
            texts: { 'Time Point': 'Follow-up' },
            numbers: [
              number('Long axis', 13, 'mm', at(1, 'SCOORD POLYLINE', ...LONG)),
              number('Short axis', 6.5, 'mm', at(1, 'SCOORD POLYLINE', ...SHORT)),
            ],
          },
          { numbers: [number('Length', 13, 'mm', at(1, 'SCOORD3D POLYLINE', ...UPRIGHT))] },
          {
            numbers: [
              {
                ...number('Volume', NODULE.volumeMm3, 'mm3', centre),
                texts: { 'Algorithm Version': 'half-maximum/1' },
              },
              number('Long axis', 20.5, 'mm', centre),
              number('Short axis', 19.5, 'mm', centre),
              number('Mean', 299, "[hnsf'U]", centre),
            ],
          },
          {
            region: at(1, 'SCOORD POINT', PIN),
            numbers: [],
            texts: { Comment: expect.stringContaining('DeltaMed') },
          },
        ]);
        const [before, after] = [baseline, followup].map(({ groups }) =>
          groups.map(({ trackingUid }: { trackingUid: string }) => trackingUid),
        );
        expect(after.slice(0, 3)).toEqual(before);
        expect(new Set(after).size).toBe(4);
      },
    );

    test('it names nobody, and is the same each time', async () => {
      const { bytes, files, rows } = await exported();
      expect(rows).toMatchObject([
        { case: 'Case 1', reader_id: reader.id, read_state: 'submitted', scan: 'baseline', lesions: '3' },
        { scan: 'followup', lesions: '4', left_out: '', format_version: '1' },
      ]);
      const all = Buffer.concat([Buffer.from(Object.keys(files).join()), ...Object.values(files)]).toString(
        'latin1',
      );
      expect(await withoutShifted(installation, studyId, ['2024-03-01'], all)).not.toMatch(
        /MRN-1|Phantom\^One|Reader One|example\.org|20240101|20240301/,
      );
      expect((await exported()).bytes.equals(bytes)).toBe(true);
    });

    test('a PI who has reads to finish is refused', async () => {
      const other = await installation.member(studyId, 'pi');
      await pi.call(peopleApi.setRoles, { studyId, userId: other.id, roles: ['pi', 'physician'] });
      await expect(exported(other)).rejects.toMatchObject({ code: 'forbidden' });
    });

    test('nothing is drawn on a scan that changed after the read', async () => {
      await installation.app.prisma.assignment.update({
        where: { id: read.id },
        data: { scanChangedAt: new Date() },
      });
      const { files, rows } = await exported();
      expect(Object.keys(files)).toEqual(['reports.csv']);
      expect(rows[0]).toMatchObject({ file: '', left_out: 'A scan changed after this read began.' });
    });
  },
  ['embedded'],
);
