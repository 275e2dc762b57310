import { expect, test, vi } from 'vitest';
import { accountsApi } from '@/lib/contracts/accounts';
import { importsApi } from '@/lib/contracts/imports';
import { masksApi } from '@/lib/contracts/masks';
import { peopleApi } from '@/lib/contracts/people';
import { readingApi } from '@/lib/contracts/reading';
import { resultsApi } from '@/lib/contracts/results';
import { setupApi } from '@/lib/contracts/setup';
import { studiesApi } from '@/lib/contracts/studies';
import { DEMO_CASE_COUNT } from '@/lib/domain/demo/demo-case';
import { makePhantom } from '@/lib/testing/phantom';
import { onEachDatabase } from '@/lib/testing/test-app';
import { LOCAL_HEADER } from '../http/local-request';
import { runHere, type RunTask } from '../jobs/tasks';
import { writeVolume } from '../storage/stored-volume';
import { offerDemo } from './demo-study';
import { SIMULATED_READERS } from './simulated-reads';

onEachDatabase((installation) => {
  async function enter(role: 'physician' | 'pi') {
    const browser = installation.visitor();
    return { browser, ...(await browser.call(accountsApi.signInToDemo, { role })) };
  }

  test('`auto` leaves an installation that is in use alone', async () => {
    await installation.study();
    installation.app.config.demo = 'auto';
    expect(await offerDemo(installation.app)).toBe(false);
    await expect(enter('pi')).rejects.toThrow('The demo is not offered here.');
  });

  test('the demo has its cases and labelled simulated reads, once however often it is offered', async () => {
    const { app } = installation;
    // Small phantoms stand in for the chests, which the browser tests draw.
    let drawn = 0;
    const scan = async () => {
      const volume = makePhantom({ originMm: [0, 0, drawn++] });
      const facts = {
        date: null,
        description: null,
        kernel: null,
        contrast: null,
        sliceThicknessMm: null,
        resampled: false,
        lossy: false,
        missingSlices: [],
        warnings: [],
      };
      return {
        manifestHash: await writeVolume(app.store, volume, () => {}),
        grid: volume.grid,
        facts,
        sourceSha256: null,
        importerVersion: 0,
      };
    };
    app.runTask = (async (name, input, options) =>
      name === 'storeDemoScans'
        ? { baseline: await scan(), followup: await scan() }
        : runHere(name, input, options)) as RunTask;
    app.config.demo = 'on';
    expect([await offerDemo(app), await offerDemo(app)]).toEqual([true, true]);

    const { browser, studyId } = await enter('pi');
    await vi.waitFor(
      async () => expect((await browser.call(studiesApi.get, { studyId })).casesComing).toBe(0),
      { timeout: 120_000, interval: 200 },
    );
    const { readers, unassigned } = await browser.call(setupApi.schedule, { studyId });
    const simulated = readers.filter(({ submitted }) => submitted > 0);
    expect(simulated.map(({ name, assigned, submitted }) => [name, assigned - submitted])).toEqual(
      SIMULATED_READERS.map((name) => [name, 0]),
    );
    expect(unassigned).toBe(0);
    expect(simulated.map(({ skipped }) => skipped)).toEqual([0, 0, 1]);
    const checks = (await browser.call(setupApi.schedule, { studyId, only: 'checks' })).reads;
    expect(new Set(checks.map(({ purpose, planted }) => planted?.kind ?? purpose))).toEqual(
      new Set(['calibration', 'gold', 'repeat', 'side', 'direction', 'size', 'omission']),
    );

    const { browser: newcomer } = await enter('physician');
    const { assignments, nextAssignmentId } = await newcomer.call(readingApi.worklist, { studyId });
    expect(nextAssignmentId).toBe(assignments[0].id);
    for (const { id: assignmentId } of assignments.slice(0, DEMO_CASE_COUNT)) {
      const { scans, protocol } = await newcomer.call(readingApi.assignment, { assignmentId });
      expect([scans.baseline !== null, protocol.deltaMed]).toEqual([true, 'on']);
    }
  });

  test('the abdomen’s masks tell its story', async () => {
    const { browser, studyId } = await enter('pi');
    const inCase = { studyId, caseId: (await browser.call(masksApi.list, { studyId })).cases.at(-1)!.id };
    const { sets } = await browser.call(masksApi.ofCase, inCase);
    const [before, after] = sets
      .filter(({ kind }) => kind === 'reference')
      .map((set) => set.measurements.lesions);
    const diametersMm = (lesions: typeof before) =>
      lesions
        .filter(({ host }) => host === 'liver')
        .map(({ axialDiameter }) => Math.ceil(axialDiameter.lengthMm));
    expect([diametersMm(before), diametersMm(after)]).toEqual([
      [26, 18, 16],
      [38, 16, 14, 12],
    ]);
    const encased = [before, after].map(
      (lesions) => lesions.find(({ type }) => type === 'pdac')!.vesselContacts[0].angleDeg > 180,
    );
    expect(encased).toEqual([false, true]);
    const { matches } = await browser.call(masksApi.matches, { ...inCase, kind: 'reference' });
    expect(matches!.map(({ status }) => status)).toEqual([...Array(7).fill('matched'), 'new']);
  });

  test('a demo account reaches nothing else, and nothing real gets into the demo', async () => {
    const realStudy = await installation.study();
    const { browser, studyId } = await enter('pi');
    expect((await browser.call(studiesApi.list, {})).studies.map(({ id }) => id)).toEqual([studyId]);
    const token = (
      await installation.operator.call(accountsApi.invite, { studyId: realStudy, role: 'pi' })
    ).path.split('#')[1];
    const { id: userId } = (await browser.call(accountsApi.session, {})).user!;
    const replies = [
      await browser.send(resultsApi.results, { studyId: realStudy }),
      await browser.send(studiesApi.create, { name: 'Mine', deltaMed: 'on' }),
      await browser.send(accountsApi.acceptInvitation, { token }),
      await browser.send(accountsApi.invite, { studyId, role: 'physician' }),
      await browser.send(importsApi.create, { studyId }),
      await installation.operator.send(importsApi.create, { studyId }),
      await installation.operator.send(peopleApi.setRoles, { studyId: realStudy, userId, roles: ['pi'] }),
    ];
    expect(replies.map(({ status }) => status)).toEqual([404, 403, 403, 403, 403, 403, 404]);
  });

  test('from another machine there is no demo, and a demo session is void', async () => {
    const { browser, studyId } = await enter('physician');
    browser.headers[LOCAL_HEADER] = 'no';
    expect(await browser.call(accountsApi.session, {})).toMatchObject({ user: null, demoOffered: false });
    expect((await browser.send(readingApi.worklist, { studyId })).status).toBe(401);
    expect((await browser.send(accountsApi.signInToDemo, { role: 'pi' })).status).toBe(403);
  });
});
