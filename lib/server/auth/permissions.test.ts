import { beforeAll, expect, test } from 'vitest';
import { accountsApi } from '@/lib/contracts/accounts';
import type { Endpoint } from '@/lib/contracts/endpoint';
import { importsApi } from '@/lib/contracts/imports';
import { readingApi, type Assignment } from '@/lib/contracts/reading';
import { resultsApi } from '@/lib/contracts/results';
import { studiesApi } from '@/lib/contracts/studies';
import { onEachDatabase, type Person } from '@/lib/testing/test-app';
import { ROUTE_PATHS, routeModule, type TestClient } from '@/lib/testing/test-client';
import { editOf, importFiles, openRead, phantomPair } from '@/lib/testing/test-reads';

const MEMBERS = ['physician', 'peer', 'annotator', 'pi'];
const SIGNED_IN = [...MEMBERS, 'otherPi', 'otherPhysician', 'administrator'];

/** What anyone may call. accounts.test.ts covers what they then get. */
const OPEN: Endpoint[] = [
  accountsApi.health,
  accountsApi.session,
  accountsApi.signIn,
  accountsApi.signOut,
  accountsApi.signInToDemo,
  accountsApi.viewInvitation,
  accountsApi.acceptInvitation,
];

interface Fixture {
  studyId: string;
  caseId: string;
  importId: string;
  peerId: string;
  /** The physician's. */
  read: Assignment;
}

const inStudy = ({ studyId }: Fixture) => ({ studyId });
const inImport = ({ importId }: Fixture) => ({ importId });
const inRead = ({ read }: Fixture) => ({ assignmentId: read.id });

/** Each endpoint, a well-formed input, and who gets past its authorisation. */
const RULES: [Endpoint, (fixture: Fixture) => object, string[]][] = [
  [accountsApi.listUsers, () => ({}), ['administrator']],
  [accountsApi.inviteAdministrator, () => ({}), ['administrator']],
  [accountsApi.invite, (f) => ({ ...inStudy(f), role: 'pi' }), ['pi', 'administrator']],
  [studiesApi.list, () => ({}), SIGNED_IN],
  [studiesApi.create, () => ({ name: 'Another', deltaMed: 'off' }), ['administrator']],
  [studiesApi.get, inStudy, [...MEMBERS, 'administrator']],
  [studiesApi.members, inStudy, ['pi', 'administrator']],
  [
    studiesApi.setRoles,
    (f) => ({ ...inStudy(f), userId: f.peerId, roles: ['physician'] }),
    ['pi', 'administrator'],
  ],
  [readingApi.worklist, inStudy, [...MEMBERS, 'administrator']],
  [readingApi.assignment, inRead, ['physician']],
  [
    readingApi.frame,
    (f) => ({ ...inRead(f), scanKey: f.read.scans.baseline!.framesUrl.split('/').at(-2), frame: 1 }),
    ['physician'],
  ],
  [readingApi.registration, inRead, ['physician']],
  [
    readingApi.save,
    ({ read }) => editOf(read, read.items[0], { kind: 'report', ratings: {}, comment: 'x' }),
    ['physician'],
  ],
  [readingApi.submit, inRead, ['physician']],
  [readingApi.reopen, (f) => ({ ...inRead(f), reason: 'foundMistake' }), ['physician']],
  [
    readingApi.recordModelShowing,
    (f) => ({
      ...inRead(f),
      model: 'm',
      weightsSha256: '0'.repeat(64),
      backend: 'wasm',
      outOfScope: null,
      report: { findings: '', impression: '' },
      events: [],
    }),
    ['physician'],
  ],
  [resultsApi.results, inStudy, ['pi']],
  [resultsApi.cases, inStudy, ['pi']],
  [resultsApi.caseReads, (f) => ({ ...inStudy(f), caseId: f.caseId }), ['pi']],
  [resultsApi.exportCsv, inStudy, ['pi']],
  [importsApi.list, inStudy, ['pi']],
  [importsApi.create, inStudy, ['pi']],
  [importsApi.get, inImport, ['pi']],
  [importsApi.upload, (f) => ({ ...inImport(f), path: 'a' }), ['pi']],
  [
    importsApi.start,
    (f) => ({ ...inImport(f), pair: { baseline: { path: 'a' }, followup: { path: 'b' } } }),
    ['pi'],
  ],
  [importsApi.cancel, inImport, ['pi']],
];

const nameOf = ({ method, path }: Pick<Endpoint, 'path'> & { method: string }) => `${method} ${path}`;

test('every route has a rule', async () => {
  const served = await Promise.all(
    ROUTE_PATHS.map(async (path) =>
      Object.keys(await routeModule(path)).map((method) => nameOf({ method, path })),
    ),
  );
  expect(served.flat().sort()).toEqual([...OPEN, ...RULES.map(([endpoint]) => endpoint)].map(nameOf).sort());
});

onEachDatabase((installation) => {
  let people: Record<string, TestClient>;
  let fixture: Fixture;
  let otherStudyId: string;
  let pi: Person;

  beforeAll(async () => {
    const studyId = await installation.study();
    otherStudyId = await installation.study();
    const peer = await installation.member(studyId, 'physician');
    pi = await installation.member(studyId, 'pi');
    people = {
      visitor: installation.visitor(),
      physician: await installation.member(studyId, 'physician'),
      peer,
      annotator: await installation.member(studyId, 'annotator'),
      pi,
      otherPi: await installation.member(otherStudyId, 'pi'),
      otherPhysician: await installation.member(otherStudyId, 'physician'),
      administrator: await installation.administrator(),
    };
    const { id: importId, result } = await importFiles(pi, studyId, phantomPair(1));
    fixture = {
      studyId,
      importId,
      caseId: result!.cases[0].id,
      peerId: peer.id,
      read: await openRead(people.physician, studyId),
    };
  });

  test.each(RULES.map((rule) => [nameOf(rule[0]), ...rule] as const))(
    '%s',
    async (_, endpoint, input, allowed) => {
      const admitted = [];
      for (const [who, client] of Object.entries(people)) {
        const { status } = await client.send(endpoint, input(fixture));
        expect(status).toBeLessThan(500);
        if (who === 'visitor') expect(status).toBe(401);
        if (![401, 403, 404].includes(status)) admitted.push(who);
      }
      expect(admitted.sort()).toEqual([...allowed].sort());
    },
  );

  test('a PI cannot reach a case through a study of their own', async () => {
    const input = { studyId: otherStudyId, caseId: fixture.caseId };
    await expect(people.otherPi.call(resultsApi.caseReads, input)).rejects.toMatchObject({
      code: 'notFound',
    });
  });

  test('the list of studies holds only those of the caller', async () => {
    expect((await people.otherPi.call(studiesApi.list, {})).studies.map(({ id }) => id)).toEqual([
      otherStudyId,
    ]);
  });

  test('a reader who loses the role loses the case and its scans, and gets them back with it', async () => {
    const read = await openRead(people.peer, fixture.studyId);
    const frame = {
      assignmentId: read.id,
      scanKey: read.scans.followup!.framesUrl.split('/').at(-2)!,
      frame: 1,
    };
    const statuses = async () => [
      (await people.peer.send(readingApi.assignment, { assignmentId: read.id })).status,
      (await people.peer.send(readingApi.frame, frame)).status,
    ];
    await pi.call(studiesApi.setRoles, { studyId: fixture.studyId, userId: fixture.peerId, roles: [] });
    expect(await statuses()).toEqual([404, 404]);
    await pi.call(studiesApi.setRoles, {
      studyId: fixture.studyId,
      userId: fixture.peerId,
      roles: ['physician'],
    });
    expect(await statuses()).toEqual([200, 200]);
  });

  test('roles that would break blinding or orphan the study are refused', async () => {
    const { studyId, peerId } = fixture;
    await expect(
      pi.call(studiesApi.setRoles, { studyId, userId: peerId, roles: ['physician', 'annotator'] }),
    ).rejects.toThrow(/reference answers/);
    await expect(pi.call(studiesApi.setRoles, { studyId, userId: pi.id, roles: [] })).rejects.toThrow(
      /needs a PI/,
    );
  });

  test('a change that comes from another site is refused', async () => {
    const from = async (origin: string) =>
      (await pi.send(importsApi.create, { studyId: fixture.studyId }, { headers: { origin } })).status;
    expect([await from('http://other.example'), await from('null'), await from('http://localhost')]).toEqual([
      403, 403, 200,
    ]);
  });

  test("a wrong token is not the command line's", async () => {
    const reply = await people.visitor.send(
      accountsApi.listUsers,
      {},
      { headers: { authorization: 'Bearer wrong' } },
    );
    expect(reply.status).toBe(401);
  });
});
