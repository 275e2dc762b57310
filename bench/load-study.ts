import { printProgress } from '@/lib/cli/output';
import type { Role } from '@/lib/domain/study/roles';
import { setupFrom } from '@/lib/domain/study/templates';
import type { App } from '@/lib/server/app';
import { OPERATOR } from '@/lib/server/auth/actor';
import { invite } from '@/lib/server/auth/invitations';
import { acceptInvitation } from '@/lib/server/auth/joining';
import { freezeProtocol } from '@/lib/server/studies/freeze';
import { createStudy } from '@/lib/server/studies/studies';
import { rememberHash } from '@/lib/testing/remembered';
import { writePairRows, type StoredPair } from './load-rows';

export const READERS_PER_CASE = 2;
const CASES_PER_WRITE = 250;
const PASSWORD = 'a password for benchmarks';

/** Makes an account from an invitation, and gives its session's cookie. */
export async function enrol(app: App, studyId: string, role: Role, name: string): Promise<string> {
  const token = (await invite.run(app, OPERATOR, { studyId, role })).path.split('#')[1];
  const account = {
    name,
    email: `${name.toLowerCase().replaceAll(' ', '.')}@example.org`,
    password: PASSWORD,
  };
  const exchange = { request: new Request('http://localhost'), replyHeaders: new Headers() };
  await acceptInvitation.run(app, { ...OPERATOR, isOperator: false }, { token, account }, exchange);
  return exchange.replyHeaders
    .getSetCookie()
    .map((cookie) => cookie.split(';')[0])
    .join('; ');
}

export interface PeopledStudy {
  studyId: string;
  piCookie: string;
  readerCookies: string[];
}

export async function addPeopledStudy(app: App, readers: number): Promise<PeopledStudy> {
  printProgress(`Enrolling ${readers} readers`);
  rememberHash(app.auth, PASSWORD);
  const { studyId } = await createStudy.run(app, OPERATOR, { name: 'Load', deltaMed: 'off' });
  const readerCookies = [];
  for (let n = 1; n <= readers; n++)
    readerCookies.push(await enrol(app, studyId, 'physician', `Reader ${n}`));
  return { studyId, readerCookies, piCookie: await enrol(app, studyId, 'pi', 'Investigator') };
}

export async function addPairs(app: App, studyId: string, cases: number, pair: StoredPair): Promise<void> {
  if (cases > 0) printProgress(`Writing ${cases.toLocaleString('en')} cases`);
  for (let done = 0; done < cases; done += CASES_PER_WRITE)
    await writePairRows(app.prisma, studyId, Math.min(CASES_PER_WRITE, cases - done), pair);
}

/** CT-ΔBench validation of every case, dealt out evenly, without checks. */
export async function freezeAll(app: App, studyId: string): Promise<void> {
  const { protocol, design } = setupFrom('deltaValidation', 1, 0);
  const setup = { protocol, design: { ...design, sampleSize: null, readersPerCase: READERS_PER_CASE } };
  await freezeProtocol.run(app, OPERATOR, { studyId, setup, follows: 1, note: '' });
}
