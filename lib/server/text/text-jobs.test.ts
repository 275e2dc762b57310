import { randomUUID } from 'node:crypto';
import { afterEach, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { modelEndpointsApi } from '@/lib/contracts/model-endpoints';
import { textJobsApi } from '@/lib/contracts/text-jobs';
import { StandInModel, TOKENS_A_CALL, type Answer, type Call } from '@/lib/testing/stand-in-model';
import { onEachDatabase, type Person } from '@/lib/testing/test-app';
import { endedJob, runTextJob } from '@/lib/testing/test-text-jobs';
import { addTextCases } from '@/lib/testing/text-cases';

const task = 'delta-events';
const KEY = 'sk-a-key-for-tests';
const FINDINGS = ['New left pleural effusion.', 'Ascites has resolved.', 'The liver cyst is stable.'];
const echo = ({ data }: Call): Answer => ({
  json: { events: [{ sentence: 'S1', type: 'NEW', text: data.S1 }] },
});

onEachDatabase((installation) => {
  let standIn: StandInModel;
  let pi: Person;
  let studyId: string;
  let endpointId: string;

  beforeAll(async () => {
    pi = await installation.member(await installation.study(), 'pi');
  });
  beforeEach(async () => {
    const { prisma } = installation.app;
    standIn = await StandInModel.start(echo);
    studyId = await installation.study();
    await prisma.member.create({ data: { studyId, userId: pi.id, role: 'pi' } });
    const items = FINDINGS.map((findings) => [
      { content: { kind: 'report' as const, findings, impression: '' }, referenceAnswer: null },
    ]);
    await addTextCases(prisma, studyId, items);
    const settings = { ...standIn.settings, name: randomUUID(), apiKey: KEY };
    endpointId = (await installation.operator.call(modelEndpointsApi.add, settings)).id;
  });
  afterEach(() => standIn.close());

  const storedEvents = async () =>
    (
      await installation.app.prisma.itemVersion.findMany({
        where: { item: { kind: 'events', case: { studyId } } },
        orderBy: { item: { case: { number: 'asc' } } },
      })
    ).map(({ content }) => (content as { events: object[] }).events);
  const callsReach = (count: number) => vi.waitFor(() => expect(standIn.calls).toHaveLength(count), 20_000);

  test('the built-in engine does a task once, and each item says what made it', async () => {
    const job = await runTextJob(pi, { studyId, task, endpointId: null });
    expect(job).toMatchObject({ state: 'done', units: { done: 3 }, usage: { calls: 0 } });
    expect((await storedEvents())[1]).toEqual([{ type: 'RESOLVED', text: 'ascites' }]);
    const [origin] = await installation.app.prisma.itemOrigin.findMany({ orderBy: { createdAt: 'desc' } });
    expect(origin.provenance).toMatchObject({ task, engine: 'built-in', version: '2', model: null });
    await expect(pi.call(textJobsApi.start, { studyId, task, endpointId })).rejects.toThrow('nothing left');
  });

  test('a failed unit stores nothing and is listed, and a retry does only that one', async () => {
    standIn.answer = (call) => (call.data.S1 === FINDINGS[1] ? { text: '{"events": [' } : echo(call));
    const job = await runTextJob(pi, { studyId, task, endpointId });
    expect(job).toMatchObject({
      state: 'done',
      units: { done: 2, failed: 1 },
      usage: { calls: 5, promptTokens: 5 * TOKENS_A_CALL.prompt_tokens },
      provenance: { engine: 'endpoint', model: 'stand-in', version: '1' },
    });
    expect(await storedEvents()).toHaveLength(2);
    expect((await pi.call(textJobsApi.failures, { studyId, jobId: job.id })).failures).toEqual([
      { caseNumber: 2, error: expect.stringContaining('not valid JSON') },
    ]);

    standIn.answer = echo;
    await pi.call(textJobsApi.resume, { studyId, jobId: job.id });
    expect(await endedJob(pi, { studyId, task })).toMatchObject({
      units: { done: 3, failed: 0 },
      usage: { calls: 6 },
    });
    expect(await storedEvents()).toEqual(FINDINGS.map((text) => [{ type: 'NEW', text }]));
  });

  test('a cancelled job, and one that a restart interrupts, go on where they stopped', async () => {
    standIn.answer = (call) => (call.data.S1 === FINDINGS[0] ? echo(call) : 'silence');
    const { jobId } = await pi.call(textJobsApi.start, { studyId, task, endpointId });
    await callsReach(2);
    await expect(pi.call(textJobsApi.start, { studyId, task, endpointId })).rejects.toThrow(
      'already at work',
    );
    await pi.call(textJobsApi.cancel, { studyId, jobId });
    expect(await endedJob(pi, { studyId, task })).toMatchObject({
      state: 'cancelled',
      units: { done: 1, pending: 2 },
    });
    await pi.call(textJobsApi.resume, { studyId, jobId });
    await callsReach(3);

    standIn.answer = echo;
    await installation.restart();
    expect(await endedJob(pi, { studyId, task })).toMatchObject({ state: 'done', units: { done: 3 } });
    expect(standIn.calls.filter(({ data }) => data.S1 === FINDINGS[0])).toHaveLength(1);
    expect(await storedEvents()).toHaveLength(3);
  });

  test('a refused key stops the job at once, and the key is in no reply', async () => {
    standIn.answer = () => ({ status: 401, message: `Incorrect API key: ${KEY}` });
    const job = await runTextJob(pi, { studyId, task, endpointId });
    expect(job).toMatchObject({
      state: 'failed',
      units: { pending: 3 },
      error: expect.stringContaining('key'),
    });
    expect(standIn.calls.map(({ headers }) => headers.authorization)).toEqual([`Bearer ${KEY}`]);
    const { operator } = installation;
    const replies = [
      job,
      await operator.call(modelEndpointsApi.list, {}),
      await operator.call(modelEndpointsApi.test, { endpointId }),
      (await installation.app.prisma.auditEntry.findMany()).map(({ detail }) => detail),
    ];
    expect(JSON.stringify(replies)).not.toContain(KEY);
    const moved = {
      ...standIn.settings,
      url: `${standIn.settings.url}/other`,
      name: randomUUID(),
      endpointId,
    };
    await expect(operator.call(modelEndpointsApi.change, moved)).rejects.toThrow('Type it again');
  });
});
