import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import dicomParser from 'dicom-parser';
import { afterEach, beforeAll, expect, test, vi } from 'vitest';
import { caseImagesApi, type ReadScan } from '@/lib/contracts/case-images';
import { dicomwebApi, uidsOf } from '@/lib/contracts/dicomweb';
import type { Endpoint } from '@/lib/contracts/endpoint';
import { readingApi } from '@/lib/contracts/reading';
import { peopleApi } from '@/lib/contracts/people';
import { decodeFrame, FRAME_TRANSFER_SYNTAX } from '@/lib/formats/frames/frame-codec';
import { readScan } from '@/lib/formats/scans/read-scan';
import { frameInput } from '@/lib/testing/case-images';
import { makePhantom } from '@/lib/testing/phantom';
import { onEachDatabase, type Person } from '@/lib/testing/test-app';
import type { TestClient } from '@/lib/testing/test-client';
import { EXAMPLE_TABLE, importFiles, phantomPair } from '@/lib/testing/test-reads';
import { dicomFiles, writeFiles } from '@/lib/testing/write-dicom';
import { inFolder } from '@/lib/testing/write-temporary';

const TAG = {
  study: '0020000D',
  series: '0020000E',
  instance: '00080018',
  date: '00080020',
  patient: '00100020',
};
const FOLLOWUP = makePhantom();
const LOST_SLICE = 7;
const AREA = FOLLOWUP.grid.size[0] * FOLLOWUP.grid.size[1];

type Found = Record<string, { Value?: unknown[] }>[];
const valuesOf = (found: Found, tag: string) => found.map((one) => one[tag].Value?.[0]);

async function partsOf(reply: Response): Promise<{ head: string; bytes: Buffer }[]> {
  const boundary = /boundary=(\S+)/.exec(reply.headers.get('content-type')!)![1];
  const pieces = Buffer.from(await reply.arrayBuffer())
    .toString('latin1')
    .split(`--${boundary}`);
  expect(pieces.at(-1)).toBe('--\r\n');
  return pieces.slice(1, -1).map((piece) => {
    const cut = piece.indexOf('\r\n\r\n');
    return { head: piece.slice(0, cut), bytes: Buffer.from(piece.slice(cut + 4, -2), 'latin1') };
  });
}

onEachDatabase((installation) => {
  let studyId: string, caseId: string, reader: Person, peer: Person, pi: Person;
  let baseline: ReadScan, followup: ReadScan, otherCase: ReadScan, peers: ReadScan;

  async function scansOf(person: Person, place: number) {
    const assignment = await installation.app.prisma.assignment.findFirstOrThrow({
      where: { readerId: person.id, case: { number: place } },
    });
    return (await person.call(caseImagesApi.ofAssignment, { assignmentId: assignment.id })).scans;
  }
  const find = async (client: TestClient, endpoint: Endpoint, input: object = {}): Promise<Found> =>
    ((await client.call(endpoint, input)) as Response).json();
  const asking = (accept: string, endpoint: Endpoint, input: object) =>
    reader.send(endpoint, input, { headers: { accept } });

  beforeAll(async () => {
    studyId = await installation.study();
    pi = await installation.member(studyId, 'pi');
    reader = await installation.member(studyId, 'physician');
    peer = await installation.member(studyId, 'physician');
    const tags = { PatientID: 'MRN-77', PatientName: 'Secret^Name', ConvolutionKernel: 'B30f' };
    const { result } = await importFiles(pi, studyId, {
      ...inFolder(
        'baseline',
        dicomFiles(makePhantom({ originMm: [-30, -45, -100] }), {
          tags: { ...tags, StudyDate: '20240101' },
          omit: [LOST_SLICE],
        }),
      ),
      ...inFolder('followup', dicomFiles(FOLLOWUP, { tags: { ...tags, StudyDate: '20240301' } })),
      'table.csv': EXAMPLE_TABLE,
    });
    caseId = result!.cases[0].id;
    await importFiles(pi, studyId, phantomPair(1));
    ({ baseline, followup } = (await scansOf(reader, 1)) as Record<string, ReadScan>);
    otherCase = (await scansOf(reader, 2)).followup!;
    peers = (await scansOf(peer, 1)).followup!;
  });
  afterEach(() => vi.useRealTimers());

  test.each([
    ['multipart/related; type="application/dicom"', '1.2.840.10008.1.2.1'],
    ['multipart/related; type="application/dicom"; transfer-syntax=*', FRAME_TRANSFER_SYNTAX],
  ])('a series retrieved as %s has the voxels and geometry that went in', async (accept, syntax) => {
    const parts = await partsOf(await asking(accept, dicomwebApi.series, uidsOf(followup)));
    const header = dicomParser.parseDicom(parts[0].bytes);
    expect([header.string('x00020010'), header.string('x00181210')]).toEqual([syntax, 'B30f']);
    expect(Buffer.concat(parts.map(({ bytes }) => bytes)).toString('latin1')).not.toMatch(/MRN-77|Secret/);
    const folder = mkdtempSync(path.join(tmpdir(), 'deltaread-test-'));
    writeFiles(folder, Object.fromEntries(parts.map(({ bytes }, n) => [`${n}.dcm`, bytes])));
    const { volume } = await readScan(folder).finally(() => rmSync(folder, { recursive: true }));
    expect(volume).toEqual(FOLLOWUP);
  });

  test('a frame comes as it is stored or uncompressed, as the client asks', async () => {
    const [input, slice] = [frameInput(followup, 12), FOLLOWUP.hu.slice(12 * AREA, 13 * AREA)];
    const octets = 'multipart/related; type="application/octet-stream"';
    for (const accept of [
      `${octets}; transfer-syntax=*`,
      `multipart/related; type="image/jphc", ${octets}; q=0.5`,
    ]) {
      const [{ head, bytes }] = await partsOf(await asking(accept, dicomwebApi.frames, input));
      expect(head).toContain(FRAME_TRANSFER_SYNTAX);
      expect(await decodeFrame(bytes)).toEqual(slice);
    }
    for (const accept of [octets, '*/*', `multipart/related; type="image/jpeg", ${octets}`]) {
      const [{ bytes }] = await partsOf(await asking(accept, dicomwebApi.frames, input));
      expect(new Int16Array(new Uint8Array(bytes).buffer)).toEqual(slice);
    }
    expect((await asking('multipart/related; type="image/jpeg"', dicomwebApi.frames, input)).status).toBe(
      406,
    );
  });

  test('a slice that the source lacked, or that is past the ends, is no instance', async () => {
    const listed = valuesOf(await find(reader, dicomwebApi.seriesMetadata, uidsOf(baseline)), TAG.instance);
    expect(listed).toHaveLength(23);
    expect(listed).not.toContain(frameInput(baseline, LOST_SLICE).instanceUid);
    const inputs = [LOST_SLICE, -1, 24].map((k) => frameInput(baseline, k));
    for (const input of [
      ...inputs,
      { ...frameInput(baseline), frames: '2' },
      { ...frameInput(baseline), studyUid: '1.2.3' },
    ])
      expect((await reader.send(dicomwebApi.frames, input)).status).toBe(404);
  });

  test('a search matches by keyword or tag, in ranges and patterns, and in pages', async () => {
    const studies = (query: object) => find(reader, dicomwebApi.searchStudies, query);
    const [first, second] = [baseline, followup].map((scan) => uidsOf(scan).studyUid);
    const all = await studies({});
    expect(all).toHaveLength(4);
    expect(await studies({ limit: 2, offset: 1 })).toEqual(all.slice(1, 3));
    expect((await reader.send(dicomwebApi.searchStudies, { limit: 3 })).headers.get('warning')).toContain(
      'additional',
    );
    const [patientId] = valuesOf(await studies({ [TAG.study]: second }), TAG.patient);
    expect(valuesOf(await studies({ PatientID: `*${patientId}*` }), TAG.study)).toEqual([first, second]);
    const date = followup.facts.date!.replaceAll('-', '');
    expect(valuesOf(await studies({ PatientID: patientId, StudyDate: `${date}-` }), TAG.study)).toEqual([
      second,
    ]);
    expect(await studies({ PatientName: 'c?se *', ModalitiesInStudy: 'MR,CT', includefield: 'all' })).toEqual(
      all,
    );
    expect(await studies({ ModalitiesInStudy: 'MR' })).toEqual([]);
    const instances = await find(reader, dicomwebApi.searchSeriesInstances, {
      ...uidsOf(followup),
      InstanceNumber: 1,
    });
    expect(valuesOf(instances, TAG.instance)).toEqual([frameInput(followup, 23).instanceUid]);
  });

  test("two readers of one scan share no UID or id, and neither finds the other's", async () => {
    const [own, others] = await Promise.all([
      find(reader, dicomwebApi.seriesMetadata, uidsOf(followup)),
      find(peer, dicomwebApi.seriesMetadata, uidsOf(peers)),
    ]);
    for (const tag of [TAG.study, TAG.series, TAG.instance, TAG.patient, '00200052']) {
      expect(JSON.stringify(others)).not.toContain(own[0][tag].Value![0]);
      expect(String(own.at(-1)![tag].Value![0]).length).toBeLessThanOrEqual(64);
    }
    expect(
      await find(reader, dicomwebApi.searchStudies, { StudyInstanceUID: uidsOf(peers).studyUid }),
    ).toEqual([]);
    const mixed = { ...frameInput(peers), studyUid: uidsOf(followup).studyUid };
    expect((await reader.send(dicomwebApi.frames, mixed)).status).toBe(404);
  });

  test('a token reads its own case and nothing else, until it expires', async () => {
    const { token } = await reader.call(dicomwebApi.createToken, uidsOf(followup));
    const viewer = installation.visitor();
    viewer.headers.authorization = `Bearer ${token}`;
    // Another process has another operator's token.
    installation.app.operatorToken += '2';
    expect(await find(viewer, dicomwebApi.searchSeries)).toHaveLength(2);
    expect((await viewer.send(dicomwebApi.frames, frameInput(baseline))).status).toBe(200);
    expect((await viewer.send(dicomwebApi.frames, frameInput(otherCase))).status).toBe(404);
    expect((await viewer.send(readingApi.worklist, { studyId })).status).toBe(401);
    expect((await viewer.send(dicomwebApi.createToken, uidsOf(followup))).status).toBe(401);
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 9 * 3_600_000 });
    expect((await viewer.send(dicomwebApi.searchSeries, {})).status).toBe(401);
    viewer.headers.authorization = `Bearer ${token.replace(/\.\d{13}\./, `.${Date.now() + 1e6}.`)}`;
    expect((await viewer.send(dicomwebApi.searchSeries, {})).status).toBe(401);
  });

  test('a PI opens a case without an assignment, but not while they have reads of their own', async () => {
    const { scans } = await pi.call(caseImagesApi.ofCase, { studyId, caseId });
    const input = frameInput(scans.followup!);
    expect((await pi.send(dicomwebApi.frames, input)).status).toBe(200);
    expect((await reader.send(dicomwebApi.frames, input)).status).toBe(404);
    await installation.operator.call(peopleApi.setRoles, {
      studyId,
      userId: pi.id,
      roles: ['pi', 'physician'],
    });
    expect((await pi.send(dicomwebApi.frames, input)).status).toBe(403);
  });

  test("a reader's frames and tokens end with their membership, at once", async () => {
    const viewer = installation.visitor();
    viewer.headers.authorization = `Bearer ${(await peer.call(dicomwebApi.createToken, uidsOf(peers))).token}`;
    const statuses = () =>
      Promise.all(
        [peer, viewer].map(
          async (client) => (await client.send(dicomwebApi.frames, frameInput(peers))).status,
        ),
      );
    expect(await statuses()).toEqual([200, 200]);
    await installation.operator.call(peopleApi.setRoles, { studyId, userId: peer.id, roles: [] });
    expect(await statuses()).toEqual([404, 404]);
  });
});
