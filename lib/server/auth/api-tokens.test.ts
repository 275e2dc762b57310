import { afterEach, beforeAll, expect, test, vi } from 'vitest';
import { accountsApi } from '@/lib/contracts/accounts';
import { agentsApi } from '@/lib/contracts/agents';
import { caseImagesApi } from '@/lib/contracts/case-images';
import { dicomwebApi } from '@/lib/contracts/dicomweb';
import type { Endpoint } from '@/lib/contracts/endpoint';
import { importsApi } from '@/lib/contracts/imports';
import { masksApi } from '@/lib/contracts/masks';
import { peopleApi } from '@/lib/contracts/people';
import { readingApi } from '@/lib/contracts/reading';
import { signInApi } from '@/lib/contracts/sign-in';
import { studiesApi } from '@/lib/contracts/studies';
import { tokensApi } from '@/lib/contracts/tokens';
import { makeFixture } from '@/lib/testing/access/fixture';
import type { Fixture } from '@/lib/testing/access/rule';
import { onEachDatabase, PASSWORD } from '@/lib/testing/test-app';
import type { TestClient } from '@/lib/testing/test-client';

afterEach(() => vi.useRealTimers());

onEachDatabase(
  (installation) => {
    let f: Fixture;
    beforeAll(async () => {
      f = await makeFixture(installation);
    });
    async function scriptOf(owner: TestClient, access: 'read' | 'write', studyId: string | null) {
      const made = await owner.call(tokensApi.create, { name: 'Script', access, studyId, days: 1 });
      const script = installation.visitor();
      script.headers.authorization = `Bearer ${made.token}`;
      return Object.assign(script, made);
    }
    const statuses = (client: TestClient, calls: [Endpoint, object][]) =>
      Promise.all(calls.map(async (call) => (await client.send(...call)).status));

    test('a token for one study reaches no other of its owner’s, by any kind of address', async () => {
      const { studyId, otherStudyId, caseId, importId, read, people } = f;
      const { scans } = await people.pi.call(caseImagesApi.ofCase, { studyId, caseId });
      const studyUid = /studies\/([\d.]+)/.exec(scans.baseline!.framesUrl)![1];
      const calls: [TestClient, [Endpoint, object][]][] = [
        [
          people.pi,
          [
            [studiesApi.get, { studyId }],
            [importsApi.get, { importId }],
            [masksApi.offered, { opening: 'case', openingId: caseId }],
            [dicomwebApi.studyMetadata, { studyUid }],
          ],
        ],
        [
          people.physician,
          [
            [readingApi.assignment, { assignmentId: read.id }],
            [masksApi.offered, { opening: 'assignment', openingId: read.id }],
          ],
        ],
      ];
      for (const [owner, own] of calls) {
        const { path } = await installation.operator.call(accountsApi.invite, {
          studyId: otherStudyId,
          role: 'pi',
        });
        await owner.call(accountsApi.acceptInvitation, { token: path.split('#')[1] });
        const [right, other] = [
          await scriptOf(owner, 'read', studyId),
          await scriptOf(owner, 'read', otherStudyId),
        ];
        expect(await statuses(right, own)).toEqual(own.map(() => 200));
        expect(await statuses(other, own)).toEqual(own.map(() => 404));
        expect(
          await statuses(other, [
            [caseImagesApi.ofCase, { studyId: otherStudyId, caseId }],
            [dicomwebApi.searchStudies, {}],
          ]),
        ).toEqual([404, 403]);
        expect((await other.call(studiesApi.list, {})).studies.map(({ id }) => id)).toEqual([otherStudyId]);
      }
    });

    test('only a write token changes anything, no further than its owner can, and the trail names it', async () => {
      const { studyId, people } = f;
      const invite = async (script: TestClient) =>
        (await script.send(accountsApi.invite, { studyId, role: 'physician' })).status;
      const writer = await scriptOf(people.pi, 'write', studyId);
      expect(await invite(await scriptOf(people.pi, 'read', null))).toBe(403);
      expect(await invite(await scriptOf(people.peer, 'write', null))).toBe(403);
      expect(await invite(writer)).toBe(200);
      const entry = await installation.app.prisma.auditEntry.findFirst({ orderBy: { id: 'desc' } });
      expect(entry).toMatchObject({ actorId: f.piId, detail: { apiTokenId: writer.id } });
    });

    test('not even an administrator’s widest token makes a token or touches a credential', async () => {
      const script = await scriptOf(f.people.administrator, 'write', null);
      const { studyId } = await script.call(studiesApi.create, { name: 'From a script', deltaMed: 'off' });
      const userId = f.peerId;
      const calls: [Endpoint, object][] = [
        [tokensApi.create, { name: 'More', access: 'read', studyId, days: 1 }],
        [tokensApi.list, {}],
        [dicomwebApi.createToken, { studyUid: '1.2.3' }],
        [
          agentsApi.createToken,
          { studyId, releaseId: 'any', name: 'More', mode: 'oracle', days: 1, noisePercent: 0 },
        ],
        [peopleApi.changePassword, { current: PASSWORD, password: PASSWORD }],
        [peopleApi.makeResetLink, { userId }],
        [accountsApi.inviteAdministrator, {}],
        [signInApi.startTwoStep, {}],
        [signInApi.resetTwoStep, { userId }],
        [signInApi.linkProvider, { providerId: 'any' }],
      ];
      for (const call of calls)
        expect((await (await script.send(...call)).json()).error.message).toMatch(/^No API token/);
    });

    test('it is stored hashed, shows its last use, and ends by revoking, expiry, a reset and deactivation', async () => {
      const owner = await installation.member(f.otherStudyId, 'physician');
      const { operator } = installation;
      const works = async (script: TestClient) => (await script.send(studiesApi.list, {})).status !== 401;
      const [revoked, kept] = [await scriptOf(owner, 'read', null), await scriptOf(owner, 'read', null)];
      expect(await works(revoked)).toBe(true);
      const { tokens } = await owner.call(tokensApi.list, {});
      expect(tokens.map(({ lastUsedAt }) => lastUsedAt !== null)).toEqual([true, false]);
      expect(JSON.stringify([tokens, await installation.app.prisma.apiToken.findMany()])).not.toContain(
        kept.token,
      );
      await owner.call(tokensApi.revoke, { tokenId: revoked.id });
      expect([await works(revoked), await works(kept)]).toEqual([false, true]);

      vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 16 * 60_000 });
      await expect(scriptOf(owner, 'read', null)).rejects.toThrow(/Sign in again/);
      vi.setSystemTime(new Date(kept.expiresAt));
      expect(await works(kept)).toBe(false);
      vi.useRealTimers();

      const { path } = await operator.call(peopleApi.makeResetLink, { userId: owner.id });
      await owner.call(peopleApi.resetPassword, { token: path.split('#')[1], password: PASSWORD });
      expect(await works(kept)).toBe(false);
      const last = await scriptOf(owner, 'read', null);
      for (const active of [false, true])
        await operator.call(peopleApi.setAccountActive, { userId: owner.id, active });
      expect(await works(last)).toBe(false);
    });
  },
  ['embedded'],
);
