import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { accountsApi } from '@/lib/contracts/accounts';
import { auditApi } from '@/lib/contracts/audit';
import { peopleApi } from '@/lib/contracts/people';
import { studiesApi } from '@/lib/contracts/studies';
import { onEachDatabase, PASSWORD } from '@/lib/testing/test-app';
import type { TestClient } from '@/lib/testing/test-client';

const NEW_PASSWORD = 'another password for tests';
const userOf = async (client: TestClient) => (await client.call(accountsApi.session, {})).user;

onEachDatabase((installation) => {
  const signIn = (email: string, password: string) =>
    installation.visitor().call(accountsApi.signIn, { email, password });

  test('a reset link sets the password once, replaces the link before it, and ends other sessions', async () => {
    const reader = await installation.member(await installation.study(), 'physician');
    const newToken = async () =>
      (await installation.operator.call(peopleApi.makeResetLink, { userId: reader.id })).path.split('#')[1];
    const [old, token] = [await newToken(), await newToken()];
    const browser = installation.visitor();
    await expect(
      browser.call(peopleApi.resetPassword, { token: old, password: NEW_PASSWORD }),
    ).rejects.toThrow(/used, or has expired/);
    await expect(browser.call(peopleApi.resetPassword, { token, password: 'short' })).rejects.toThrow(
      /at least 10/,
    );
    await browser.call(peopleApi.resetPassword, { token, password: NEW_PASSWORD });
    expect([await userOf(reader), (await userOf(browser))?.id]).toEqual([null, reader.id]);
    await expect(browser.call(peopleApi.viewReset, { token })).rejects.toThrow(/used, or has expired/);
    await expect(signIn(reader.email, PASSWORD)).rejects.toThrow(/do not match/);

    await expect(
      browser.call(peopleApi.changePassword, { current: PASSWORD, password: PASSWORD }),
    ).rejects.toThrow(/not your current/);
    await browser.call(peopleApi.changePassword, { current: NEW_PASSWORD, password: PASSWORD });
    expect((await userOf(browser))?.id).toBe(reader.id);
    await signIn(reader.email, PASSWORD);
  });

  test('a deactivated member loses the study, and a deactivated account everything, until reactivated', async () => {
    const studyId = await installation.study();
    const pi = await installation.member(studyId, 'pi');
    const reader = await installation.member(studyId, 'physician');
    const who = { studyId, userId: reader.id };
    const row = async () =>
      (await pi.call(peopleApi.members, { studyId })).members.find(({ user }) => user.id === reader.id);
    await pi.call(peopleApi.setRoles, { ...who, roles: ['physician', 'adjudicator'] });
    await pi.call(peopleApi.setMemberActive, { ...who, active: false });
    await expect(reader.call(studiesApi.get, { studyId })).rejects.toThrow(/no such study/);
    expect(await row()).toMatchObject({ deactivatedAt: expect.any(String) });
    await pi.call(peopleApi.setMemberActive, { ...who, active: true });
    expect((await reader.call(studiesApi.get, { studyId })).roles.sort()).toEqual([
      'adjudicator',
      'physician',
    ]);
    await expect(
      installation.operator.call(peopleApi.setMemberActive, { studyId, userId: pi.id, active: false }),
    ).rejects.toThrow(/needs a PI/);

    await installation.operator.call(peopleApi.setAccountActive, { userId: reader.id, active: false });
    expect(await userOf(reader)).toBeNull();
    await expect(signIn(reader.email, PASSWORD)).rejects.toThrow(/deactivated/);
    await expect(pi.call(peopleApi.setMemberActive, { ...who, active: true })).rejects.toThrow(
      /administrator must/,
    );
    await installation.operator.call(peopleApi.setAccountActive, { userId: reader.id, active: true });
    await reader.call(accountsApi.signIn, { email: reader.email, password: PASSWORD });
    expect((await reader.call(studiesApi.list, {})).studies).toEqual([]);
  });

  test('the trail is searched by name, wording and date, in pages, and exported as text', async () => {
    const studyId = await installation.study();
    const pi = await installation.member(studyId, 'pi', '=Reader "One"');
    const { path } = await pi.call(accountsApi.invite, { studyId, role: 'annotator' });
    const [{ id: invitationId }] = (await pi.call(peopleApi.openInvitations, { studyId })).invitations;
    await pi.call(peopleApi.withdrawInvitation, { studyId, invitationId });
    await expect(pi.call(accountsApi.viewInvitation, { token: path.split('#')[1] })).rejects.toThrow(
      /used, or has expired/,
    );
    await installation.app.prisma.auditEntry.createMany({
      data: Array.from({ length: 2100 }, (_, n) => ({
        studyId,
        action: 'read.submit',
        subjectId: `read-${n}`,
        at: new Date('2020-05-05'),
      })),
    });
    const actions = async (filter: object) =>
      (await pi.call(auditApi.ofStudy, { studyId, ...filter })).entries.map(({ action }) => action);
    expect(await actions({ search: 'reader "one" WITHDREW' })).toEqual(['invitation.withdraw']);
    expect(await actions({ search: 'annotator' })).toEqual(['invitation.create']);
    expect(await actions({ search: "%' OR 1=1" })).toEqual([]);
    expect(await actions({ from: '2020-05-06T00:00:00Z' })).toHaveLength(5);

    const to = '2020-05-06T00:00:00Z';
    const first = await pi.call(auditApi.ofStudy, { studyId, to });
    const second = await pi.call(auditApi.ofStudy, { studyId, to, before: first.next! });
    expect([first.entries[99].subjectId, second.entries[0].subjectId]).toEqual(['read-2000', 'read-1999']);

    const csv = await (await pi.call(auditApi.exportStudy, { studyId })).text();
    const { data } = Papa.parse<Record<string, string>>(csv, { header: true, skipEmptyLines: true });
    expect(data).toHaveLength(2106);
    expect(data[0]).toMatchObject({ action: 'audit.export', actor: `'=Reader "One"` });
  });
});
