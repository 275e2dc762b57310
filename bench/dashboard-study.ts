import type { Installation } from '@/e2e/support/installation';
import { accountsApi } from '@/lib/contracts/accounts';
import { requestFor, type Endpoint } from '@/lib/contracts/endpoint';
import { seededRandom } from '@/lib/domain/random';
import { openDatabase } from '@/lib/server/db/database';
import { addStudy } from '@/lib/server/studies/studies';
import { ITEMS_PER_CASE, randomCase } from '@/lib/testing/random-reads';
import { writeCases, writeReaders } from '@/lib/testing/written-reads';

const READERS = 10;
const CASES_PER_WRITE = 250;

export class Person {
  cookie = '';
  constructor(private readonly installation: Installation) {}

  async send(endpoint: Endpoint, input: object): Promise<Response> {
    const { url, init } = requestFor(endpoint, input);
    const reply = await fetch(this.installation.url + url, {
      ...init,
      headers: { ...init.headers, cookie: this.cookie },
    });
    if (!reply.ok) throw new Error(`${url}: ${await reply.text()}`);
    this.cookie ||= reply.headers.getSetCookie()[0].split(';')[0];
    return reply;
  }

  async call(endpoint: Endpoint, input: object) {
    return (await this.send(endpoint, input)).json();
  }

  async join(study: string, role: 'pi' | 'physician'): Promise<this> {
    const token = (await this.installation.invitation(study, role)).split('#')[1];
    const account = {
      name: `Benchmark ${role}`,
      email: `${role}@example.org`,
      password: 'a password for benchmarks',
    };
    await this.call(accountsApi.acceptInvitation, { token, account });
    return this;
  }
}

/**
 * The study "Measured", in which two of ten readers have read each case and two cases share a patient,
 * and the study "Ongoing", with one case for a reader to work on meanwhile.
 */
export async function writeStudies(dataFolder: string, responses: number): Promise<void> {
  const database = await openDatabase({ dataFolder, databaseUrl: null });
  const { prisma } = database;
  const [studyId, ongoingId] = await prisma.$transaction(async (tx) => [
    await addStudy(tx, { name: 'Measured', isDemo: false, deltaMed: 'off' }),
    await addStudy(tx, { name: 'Ongoing', isDemo: false, deltaMed: 'off' }),
  ]);
  const readers = await writeReaders(
    prisma,
    Array.from({ length: READERS }, (_, at) => `Reader ${at + 1}`),
  );
  const [random, caseCount] = [seededRandom(1), Math.ceil(responses / (2 * ITEMS_PER_CASE))];
  for (let first = 0; first < caseCount; first += CASES_PER_WRITE) {
    const cases = Array.from({ length: Math.min(CASES_PER_WRITE, caseCount - first) }, (_, at) => {
      const pair = [at, at + 1 + Math.floor(random() * (READERS - 1))].map(
        (reader) => readers[reader % READERS],
      );
      return { ...randomCase(pair, random, Date.now()), patient: `P${Math.floor((first + at) / 2)}` };
    });
    await writeCases(prisma, studyId, cases);
  }
  await writeCases(prisma, ongoingId, [randomCase([], random, 0)]);
  await database.close();
}
