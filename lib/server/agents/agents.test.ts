import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { decode } from 'fast-png';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { AGENT_TASK, agentsApi, type AgentOptions } from '@/lib/contracts/agents';
import { leaderboardApi } from '@/lib/contracts/leaderboard';
import { modelEndpointsApi } from '@/lib/contracts/model-endpoints';
import { peopleApi } from '@/lib/contracts/people';
import { textJobsApi } from '@/lib/contracts/text-jobs';
import { makeQuestions } from '@/lib/domain/benchmarks/tumorvqa/generate';
import { StandInModel, type Call } from '@/lib/testing/stand-in-model';
import { measuringAgent, textIn, twoOrgans } from '@/lib/testing/test-agents';
import { onEachDatabase, type Person } from '@/lib/testing/test-app';
import { skipRegistration } from '@/lib/testing/test-cohort';
import { importMasks } from '@/lib/testing/test-masks';
import { importFiles } from '@/lib/testing/test-reads';
import { releaseAll, whenScored, type Board } from '@/lib/testing/test-runs';
import { runTextJob } from '@/lib/testing/test-text-jobs';
import { dicomFiles } from '@/lib/testing/write-dicom';
import { atlasFiles } from '@/lib/testing/write-masks';
import { inFolder } from '@/lib/testing/write-temporary';
import { createItems } from '../curation/create-items';
import { toolScene } from '../tumorvqa/scene';

/** Soft tissue at 60 HU is a grey of 134, and the spleen's 200 HU one of 223. */
const meanColumnOf = (png: Uint8Array, grey: number): number => {
  const { data, width } = decode(png);
  const columns = [...data.keys()]
    .filter((at) => Math.abs(data[at] - grey) <= 1)
    .map((at) => (at % width) / width);
  return columns.reduce((total, column) => total + column, 0) / columns.length;
};
const picturesIn = ({ body }: Call): Buffer[] =>
  [...JSON.stringify(body.messages).matchAll(/base64,([^"]+)/g)].map(([, text]) =>
    Buffer.from(text, 'base64'),
  );

onEachDatabase(
  (installation) => {
    let pi: Person;
    let board: Board;
    let standIn: StandInModel;
    let endpointId: string;

    beforeAll(async () => {
      const { app, operator } = installation;
      skipRegistration(installation);
      const studyId = await installation.study();
      pi = await installation.member(studyId, 'pi');
      const { volume, masks } = twoOrgans();
      const exam = (name: string, scan: typeof volume, StudyDate: string) =>
        inFolder(name, dicomFiles(scan, { tags: { PatientID: 'MRN-7', StudyDate } }));
      await importFiles(pi, studyId, {
        ...exam('baseline', twoOrgans(32).volume, '20240101'),
        ...exam('followup', volume, '20240401'),
      });
      const { id: caseId, followupId } = await app.prisma.case.findFirstOrThrow({ where: { studyId } });
      await importMasks(pi, studyId, atlasFiles(masks), { scanId: followupId! });
      await importMasks(pi, studyId, atlasFiles(twoOrgans(20).masks), {
        scanId: followupId!,
        kind: 'predicted',
      });
      const scene = await toolScene(app, caseId, 'followup', 'reference', new AbortController().signal);
      const items = makeQuestions(scene!)
        .filter(({ content }) =>
          ['organ volume measurement', 'splenomegaly grading'].includes(content.subtype),
        )
        .map(({ content, answer, detail }) => ({
          caseId,
          importKey: null,
          content: { kind: 'tumorvqa' as const, ...content },
          referenceAnswer: answer,
          detail,
        }));
      await app.prisma.$transaction((tx) => createItems(tx, items));
      board = await releaseAll(pi, studyId, 'tumorvqa');
      standIn = await StandInModel.start();
      ({ id: endpointId } = await operator.call(modelEndpointsApi.add, {
        ...standIn.settings,
        name: 'Stand-in',
      }));
    });
    afterAll(() => standIn.close());

    const newestRun = async () => (await pi.call(leaderboardApi.get, board)).runs.at(-1)!.id;
    async function run(options: Partial<AgentOptions>, answer: StandInModel['answer'] = measuringAgent) {
      const { studyId, releaseId: subject } = board;
      Object.assign(standIn, { answer }).calls.length = 0;
      await runTextJob(pi, {
        studyId,
        task: AGENT_TASK,
        subject,
        endpointId,
        options: { form: 'free', ...options },
      });
      const { id: runId, result } = await whenScored(pi, studyId, await newestRun());
      const { units } = await pi.call(leaderboardApi.units, { studyId, runId });
      const about = (words: RegExp) => ({ studyId, runId, ...units.find(({ name }) => words.test(name))! });
      return {
        runId,
        result,
        liver: about(/volume of the liver/),
        spleen: about(/volume of the spleen/),
        grading: about(/splenomegaly|grade/i),
      };
    }

    test('an agent measures the reference masks, and its traces show its loop and its skipped look-up', async () => {
      const { runId, liver, spleen, grading } = await run({ setup: 'oracle' });
      expect([liver, spleen]).toMatchObject([
        { score: 1, prediction: { reply: '32' } },
        { score: 1, prediction: { reply: '4.8' } },
      ]);
      expect(JSON.stringify(standIn.calls.map(({ body }) => body))).not.toContain('MRN-7');
      expect(await pi.call(agentsApi.trace, grading)).toMatchObject({
        score: 0,
        calls: [{ spot: { timepoint: 'followup', pointMm: [30, 10, expect.closeTo(14, -0.5)] } }, {}],
        review: { repeats: [null, 0], skippedKnowledge: true },
      });
      const { figures } = await pi.call(agentsApi.traces, { ...board, runId });
      expect(
        Object.fromEntries(figures.map(({ key, statistic }) => [key, statistic.estimate])),
      ).toMatchObject({ loops: 2 / 3, skippedKnowledge: 1, badCalls: 0 });
    });

    test('predicted masks, noise and a withheld tool each change what it is told', async () => {
      expect((await run({ setup: 'predicted' })).liver).toMatchObject({
        score: 0.5,
        prediction: { reply: '16' },
      });
      const { score } = (await run({ setup: 'oracle', noisePercent: 10 })).liver;
      expect(score).toBeGreaterThan(0.6);
      expect(score).toBeLessThan(1);
      expect((await run({ setup: 'noMeasuring' })).liver).toMatchObject({
        score: 0,
        prediction: { reply: 'I cannot tell.' },
      });
    });

    test("the direct set-ups give measurements, or slices with the patient's right on the left", async () => {
      const ofLiver = () =>
        standIn.calls.find((call) => /volume of the liver/.test(textIn(call, 'user')[0]))!;
      const { liver } = await run({ setup: 'measurementsOnly' }, () => ({ text: '1' }));
      expect(textIn(ofLiver(), 'user')[0]).toContain('liver: volume_cm3 32; mean_hu 60');
      expect([ofLiver().body.tools, picturesIn(ofLiver()), liver.hasTrace]).toEqual([undefined, [], false]);

      await run({ setup: 'slice' }, () => ({ text: '1' }));
      expect(picturesIn(ofLiver()).map((png) => meanColumnOf(png, 134))).toEqual([expect.closeTo(0.3, 1)]);
      await run({ setup: 'frames', frames: 2 }, () => ({ text: '1' }));
      expect(meanColumnOf(picturesIn(ofLiver())[0], 223)).toBeCloseTo(0.75, 1);
    });

    test('in vision mode it is shown its crop, and one that never answers has failed', async () => {
      const { result, liver } = await run({ setup: 'vision', maxSteps: 2 }, () => ({
        toolCalls: [{ name: 'crop_organ', arguments: { organ: 'liver' } }],
      }));
      expect(meanColumnOf(picturesIn(standIn.calls[1])[0], 134)).toBeCloseTo(0.5, 1);
      expect(result!.counts).toMatchObject({ failed: 3, missing: 0 });
      expect(liver).toMatchObject({ score: 0, hasTrace: true });
    });

    test('a cancelled job leaves a run that is scored as far as it got', async () => {
      const { studyId, releaseId: subject } = board;
      Object.assign(standIn, { answer: () => 'silence' }).calls.length = 0;
      standIn.script.push({ text: 'A' });
      const { jobId } = await pi.call(textJobsApi.start, {
        studyId,
        task: AGENT_TASK,
        subject,
        endpointId,
        options: { setup: 'questionOnly' },
      });
      await vi.waitFor(() => expect(standIn.calls).toHaveLength(2), 30_000);
      await pi.call(textJobsApi.cancel, { studyId, jobId });
      expect((await whenScored(pi, studyId, await newestRun())).result!.counts).toMatchObject({
        predictions: 3,
        missing: 2,
      });
    });

    test('a question that has gone stale since the release is left out, and the run says so', async () => {
      const { item } = installation.app.prisma;
      const where = { case: { studyId: board.studyId }, searchText: { contains: 'volume of the spleen' } };
      expect(await item.updateMany({ where, data: { validity: 'stale' } })).toEqual({ count: 1 });
      const { runId, result } = await run({ setup: 'oracle' });
      await item.updateMany({ where, data: { validity: 'current' } });
      expect(result!.counts.predictions).toBe(2);
      expect((await pi.call(leaderboardApi.run, { ...board, runId })).provenance.notes).toEqual([
        expect.stringMatching(/: 1\.$/),
      ]);
    });

    async function connect(token: string) {
      const client = new Client({ name: 'test', version: '1' });
      const transport = new StreamableHTTPClientTransport(new URL('http://localhost/api/v1/mcp'), {
        requestInit: { headers: { authorization: `Bearer ${token}` } },
        fetch: async (_, { method, body, headers } = {}) =>
          method === 'POST'
            ? installation
                .visitor()
                .send(agentsApi.mcp, {}, { body, headers: Object.fromEntries(new Headers(headers)) })
            : new Response(null, { status: 405 }),
      });
      await client.connect(transport);
      return client;
    }

    test("the official MCP client calls a token's tools, on its release alone, until it is revoked", async () => {
      const make = (mode: 'oracle' | 'vision', by = pi) =>
        by.call(agentsApi.createToken, { ...board, name: 'Outside', mode });
      const { id: tokenId, token } = await make('oracle');
      const client = await connect(token);
      expect((await client.listTools()).tools.map(({ name }) => name)).toEqual([
        'list_questions',
        'segment_organ',
        'measure',
        'lookup_medical_knowledge',
      ]);
      const { structuredContent } = await client.callTool({ name: 'list_questions' });
      const { questions } = structuredContent as { questions: Record<string, string>[] };
      expect(questions.map(Object.keys)).toEqual(
        Array(3).fill(['item_id', 'image_id', 'question', 'mc_question']),
      );
      const { image_id } = questions[0];
      const ask = (name: string, more: object, of = client) =>
        of.callTool({ name, arguments: { image_id, ...more } });
      expect(await ask('measure', { target: 'liver', measurement_type: 'volume_cm3' })).toMatchObject({
        isError: false,
        structuredContent: { value: 32 },
      });
      expect(await ask('segment_organ', { target: 'spleen' })).toMatchObject({
        structuredContent: { voxel_count: 600 },
      });
      expect(JSON.stringify(await ask('lookup_medical_knowledge', { query: 'splenomegaly' }))).toContain(
        '314.5',
      );
      expect(await ask('crop_organ', { organ: 'liver' })).toMatchObject({ isError: true });
      expect(await ask('segment_organ', { image_id: 'P0002_b_1', target: 'liver' })).toMatchObject({
        isError: true,
      });
      expect((await pi.call(agentsApi.tokens, board)).tokens).toMatchObject([{ id: tokenId, calls: 6 }]);
      await pi.call(agentsApi.revokeToken, { ...board, tokenId });
      await expect(client.listTools()).rejects.toThrow(/valid agent’s token/);

      const colleague = await installation.member(board.studyId, 'pi');
      const looking = await connect((await make('vision', colleague)).token);
      expect(await ask('list_available_crops', {}, looking)).toMatchObject({
        structuredContent: { available_organs: ['liver', 'spleen'] },
      });
      const [, picture] = (await ask('crop_organ', { organ: 'spleen' }, looking)).content as {
        data: string;
      }[];
      expect(meanColumnOf(Buffer.from(picture.data, 'base64'), 223)).toBeCloseTo(0.5, 1);
      await installation.app.prisma.member.deleteMany({ where: { userId: colleague.id } });
      await expect(looking.listTools()).rejects.toThrow(/valid agent’s token/);

      const robbed = await installation.member(board.studyId, 'pi');
      const intruder = await connect((await make('oracle', robbed)).token);
      const { path } = await installation.operator.call(peopleApi.makeResetLink, { userId: robbed.id });
      await robbed.call(peopleApi.resetPassword, {
        token: path.split('#')[1],
        password: 'taken back for good',
      });
      await expect(intruder.listTools()).rejects.toThrow(/valid agent’s token/);
    });
  },
  ['embedded'],
);
