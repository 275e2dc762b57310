import { expect, test } from 'vitest';
import { accountsApi } from '@/lib/contracts/accounts';
import { studiesApi } from '@/lib/contracts/studies';
import { onEachDatabase, PASSWORD } from '@/lib/testing/test-app';
import { firstAdministratorLink } from './invitations';

const tokenOf = (path: string | null) => path!.split('#')[1];
const account = (email: string) => ({ name: 'Reader', email, password: PASSWORD });

onEachDatabase((installation) => {
  test('the first link makes one administrator, once, and a restart withdraws the link before it', async () => {
    const visitor = installation.visitor();
    expect(await visitor.call(accountsApi.session, {})).toEqual({
      user: null,
      demoOffered: false,
      hasAdministrator: false,
      needsCode: false,
      providers: [],
      timeLeft: null,
    });
    const [old, link] = [
      await firstAdministratorLink(installation.app),
      await firstAdministratorLink(installation.app),
    ];
    await expect(visitor.call(accountsApi.viewInvitation, { token: tokenOf(old) })).rejects.toThrow(
      /used, or has expired/,
    );

    const attempts = ['a@example.org', 'b@example.org', 'c@example.org'].map((email) =>
      installation
        .visitor()
        .send(accountsApi.acceptInvitation, { token: tokenOf(link), account: account(email) }),
    );
    expect((await Promise.all(attempts)).map(({ status }) => status).sort()).toEqual([200, 404, 404]);
    expect(await installation.app.prisma.user.findMany({ select: { isAdmin: true } })).toEqual([
      { isAdmin: true },
    ]);
    expect(await firstAdministratorLink(installation.app)).toBeNull();
  });

  test('a password signs in, a wrong one does not, and signing out ends the session on the server', async () => {
    const { email, id } = await installation.member(await installation.study(), 'physician');
    const browser = installation.visitor();
    await expect(
      browser.call(accountsApi.signIn, { email, password: 'not the password' }),
    ).rejects.toMatchObject({ code: 'signedOut' });
    const reply = await browser.send(accountsApi.signIn, {
      email: ` ${email.toUpperCase()}`,
      password: PASSWORD,
    });
    expect(reply.headers.get('set-cookie')).toMatch(/HttpOnly.*SameSite=Lax/);
    expect((await browser.call(accountsApi.session, {})).user).toMatchObject({ id, isAdmin: false });

    const copy = installation.visitor();
    browser.cookies.forEach((value, name) => copy.cookies.set(name, value));
    await browser.call(accountsApi.signOut, {});
    expect((await copy.call(accountsApi.session, {})).user).toBeNull();
  });

  test('neither a password nor a token is stored as it was given', async () => {
    const { path } = await installation.operator.call(accountsApi.inviteAdministrator, {});
    const { prisma } = installation.app;
    const stored = JSON.stringify([await prisma.account.findMany(), await prisma.invitation.findMany()]);
    expect(stored).toContain('credential');
    expect(stored).not.toContain(PASSWORD);
    expect(stored).not.toContain(tokenOf(path));
  });

  test('a refused account leaves the link usable, and an existing account can take it', async () => {
    const person = await installation.member(await installation.study(), 'physician');
    const studyId = await installation.study();
    const token = tokenOf(
      (await installation.operator.call(accountsApi.invite, { studyId, role: 'annotator' })).path,
    );
    const accept = (details: ReturnType<typeof account>) =>
      installation.visitor().call(accountsApi.acceptInvitation, { token, account: details });
    await expect(accept({ ...account('d@example.org'), password: 'short' })).rejects.toThrow(
      'The password must have at least 10 characters.',
    );
    await expect(accept(account(person.email))).rejects.toThrow(/already has an account/);
    await person.call(accountsApi.acceptInvitation, { token });
    expect((await person.call(studiesApi.get, { studyId })).roles).toEqual(['annotator']);
  });

  test('an expired link is refused', async () => {
    const { path } = await installation.operator.call(accountsApi.inviteAdministrator, {});
    await installation.app.prisma.invitation.updateMany({ data: { expiresAt: new Date(Date.now() - 1000) } });
    await expect(installation.join(path, 'Late')).rejects.toThrow(/expired/);
  });

  test('a session outlives a restart', async () => {
    const person = await installation.member(await installation.study(), 'pi');
    await installation.restart();
    expect((await person.call(accountsApi.session, {})).user?.id).toBe(person.id);
  });

  test('a body that is not JSON, or is too large, gets a clear error', async () => {
    const send = async (body: string) =>
      (await (await installation.visitor().send(accountsApi.signIn, {}, { body })).json()).error;
    expect(await send('{"email":')).toEqual({
      code: 'invalid',
      message: "The request's body is not valid JSON.",
    });
    expect((await send(JSON.stringify({ email: 'x'.repeat(3e6) }))).code).toBe('tooLarge');
  });
});
