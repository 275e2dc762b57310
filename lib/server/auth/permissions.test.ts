import { beforeAll, expect, test } from 'vitest';
import { accountsApi } from '@/lib/contracts/accounts';
import { dicomwebApi } from '@/lib/contracts/dicomweb';
import { importsApi } from '@/lib/contracts/imports';
import { peopleApi } from '@/lib/contracts/people';
import { readingApi } from '@/lib/contracts/reading';
import { resultsApi } from '@/lib/contracts/results';
import { studiesApi } from '@/lib/contracts/studies';
import { makeFixture } from '@/lib/testing/access/fixture';
import type { Fixture } from '@/lib/testing/access/rule';
import { frameInput } from '@/lib/testing/case-images';
import { onEachDatabase } from '@/lib/testing/test-app';
import { openRead } from '@/lib/testing/test-reads';

onEachDatabase((installation) => {
  let fixture: Fixture;
  let people: Fixture['people'];
  beforeAll(async () => {
    fixture = await makeFixture(installation);
    people = fixture.people;
  });

  test('a PI cannot reach a case through a study of their own', async () => {
    const input = { studyId: fixture.otherStudyId, caseId: fixture.caseId };
    await expect(people.otherPi.call(resultsApi.caseReads, input)).rejects.toMatchObject({
      code: 'notFound',
    });
  });

  test('the list of studies holds only those of the caller', async () => {
    expect((await people.otherPi.call(studiesApi.list, {})).studies.map(({ id }) => id)).toEqual([
      fixture.otherStudyId,
    ]);
  });

  test('a reader who loses the role loses the case and its scans, and gets them back with it', async () => {
    const read = await openRead(people.peer, fixture.studyId);
    const frame = frameInput(read.scans.followup!);
    const statuses = async () => [
      (await people.peer.send(readingApi.assignment, { assignmentId: read.id })).status,
      (await people.peer.send(dicomwebApi.frames, frame)).status,
    ];
    await people.pi.call(peopleApi.setRoles, {
      studyId: fixture.studyId,
      userId: fixture.peerId,
      roles: [],
    });
    expect(await statuses()).toEqual([404, 404]);
    await people.pi.call(peopleApi.setRoles, {
      studyId: fixture.studyId,
      userId: fixture.peerId,
      roles: ['physician'],
    });
    expect(await statuses()).toEqual([200, 200]);
  });

  test('roles that would break blinding or orphan the study are refused', async () => {
    const { studyId, peerId } = fixture;
    await expect(
      people.pi.call(peopleApi.setRoles, { studyId, userId: peerId, roles: ['physician', 'annotator'] }),
    ).rejects.toThrow(/reference answers/);
    await expect(
      people.pi.call(peopleApi.setRoles, { studyId, userId: fixture.piId, roles: [] }),
    ).rejects.toThrow(/needs a PI/);
  });

  test('a change that comes from another site is refused', async () => {
    const from = async (origin: string) =>
      (await people.pi.send(importsApi.create, { studyId: fixture.studyId }, { headers: { origin } })).status;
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
