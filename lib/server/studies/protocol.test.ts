import { beforeAll, beforeEach, expect, test } from 'vitest';
import { dicomwebApi } from '@/lib/contracts/dicomweb';
import { peopleApi } from '@/lib/contracts/people';
import { readingApi } from '@/lib/contracts/reading';
import { setupApi } from '@/lib/contracts/setup';
import { DELTA_RUBRIC } from '@/lib/domain/benchmarks/delta/rubric';
import { addDays } from '@/lib/domain/dates';
import type { Design } from '@/lib/domain/study/design';
import type { Role } from '@/lib/domain/study/roles';
import { onEachDatabase, type Person } from '@/lib/testing/test-app';
import { addCases, freeze, readOn, setGold, setupWith } from '@/lib/testing/test-protocol';
import { answerRead, editOf, finishRead, importFiles, openRead, phantomPair } from '@/lib/testing/test-reads';
import { createItems } from '../curation/create-items';
import { ORDINARY_READ } from './protocols';

const SHOWING = {
  model: 'm',
  weightsSha256: '0'.repeat(64),
  backend: 'wasm' as const,
  outOfScope: null,
  report: { findings: '', impression: '' },
  events: [],
};

onEachDatabase((installation) => {
  let studyId: string;
  let pi: Person, one: Person, two: Person, three: Person;
  beforeAll(async () => {
    const home = await installation.study();
    const join = (name: string) => installation.member(home, 'physician', name);
    [pi, one, two, three] = [await join('PI'), await join('One'), await join('Two'), await join('Three')];
  });
  const give = ({ id: userId }: Person, ...roles: Role[]) =>
    installation.operator.call(peopleApi.setRoles, { studyId, userId, roles });
  beforeEach(async () => {
    studyId = await installation.study();
    await give(pi, 'pi');
    await give(one, 'physician');
    await give(two, 'physician');
  });
  const schedule = () => pi.call(setupApi.schedule, { studyId });
  const worklist = (reader: Person) => reader.call(readingApi.worklist, { studyId });
  const stored = (id: string) => installation.app.prisma.assignment.findUniqueOrThrow({ where: { id } });

  test('a freeze deals out the sample, the same again from the same seed, and takes no later case', async () => {
    await addCases(installation, studyId, 20);
    await give(three, 'physician');
    const dealt = async (seed: number) => {
      await freeze(pi, studyId, { seed, sampleSize: 9 });
      return (await schedule()).reads.map(({ caseLabel, readerName }) => `${caseLabel} ${readerName}`);
    };
    const first = await dealt(5);
    expect((await schedule()).readers.map(({ main }) => main)).toEqual([6, 6, 6]);
    expect(await dealt(6)).not.toEqual(first);
    expect(await dealt(5)).toEqual(first);
    await addCases(installation, studyId, 1);
    expect((await schedule()).total).toBe(18);
    expect(await worklist(one)).toMatchObject({ assignments: [{ label: 'Case 1' }], progress: { total: 6 } });
  });

  test('strata come from the events, or from a label table', async () => {
    const { prisma } = installation.app;
    const caseIds = await addCases(installation, studyId, 5);
    for (const [place, value] of [1, 0, 0, -1].entries()) {
      const { id, patientId } = await prisma.case.findUniqueOrThrow({ where: { id: caseIds[place] } });
      const exam = { patientId, sourceKey: 'b', position: 1, labels: { Emphysema: value } };
      await prisma.case.update({ where: { id }, data: { followupExam: { create: exam } } });
    }
    const strata = async (design: Partial<Design>) =>
      (await pi.call(setupApi.forecast, { studyId, setup: setupWith(design) })).flow.strata.map(
        ({ name, eligible }) => `${name} ${eligible}`,
      );
    expect((await pi.call(setupApi.overview, { studyId })).labels).toEqual(['Emphysema']);
    expect(await strata({ stratifyBy: 'label', strataLabel: 'Emphysema' })).toEqual([
      'Absent 2',
      'Present 1',
      'Unknown 2',
    ]);
    expect(await strata({ stratifyBy: 'changeType' })).toEqual(['Increased 1', 'New 2', 'Resolved 2']);
  });

  test('answers stay with the version that they saw', async () => {
    await addCases(installation, studyId, 3);
    await freeze(pi, studyId);
    const begun = await openRead(one, studyId);
    await answerRead(one, begun.id, 4);
    const rubric = DELTA_RUBRIC.map((item) => ({ ...item, label: `New ${item.label}` }));
    const setup = setupWith({}, { rubric });
    await expect(pi.call(setupApi.freeze, { studyId, setup, follows: 1, note: 'x' })).rejects.toThrow(
      /frozen meanwhile/,
    );
    await expect(pi.call(setupApi.freeze, { studyId, setup, follows: 2 })).rejects.toThrow(/what changed/);
    await freeze(pi, studyId, {}, { rubric });
    expect((await readOn(one, studyId)).map(({ protocol }) => protocol.rubric[0].label)).toEqual([
      'Overall acceptability',
      'New Overall acceptability',
      'New Overall acceptability',
    ]);
  });

  test('a set-up that cannot work says why, and is not frozen', async () => {
    await addCases(installation, studyId, 2);
    const [first, ...rest] = DELTA_RUBRIC;
    const rescaled = { ...first, scale: 'yesNo' as const, question: '?' };
    await expect(freeze(pi, studyId, {}, { rubric: [rescaled, ...rest] })).rejects.toThrow(/another scale/);
    await expect(freeze(pi, studyId, { planted: 3 })).rejects.toThrow(/Only 2 of the 3 errors/);
    await expect(freeze(pi, studyId, { planted: 1 }, { kinds: ['report'], rubric: [first] })).rejects.toThrow(
      /could not report/,
    );
    await expect(freeze(pi, studyId, { template: 'spatialvqaAudit' })).rejects.toThrow(/No case is left/);
    expect((await pi.call(setupApi.overview, { studyId })).versions).toHaveLength(1);
  });

  test('calibration comes first with feedback; gold, planted and repeated reads look like any other', async () => {
    await addCases(installation, studyId, 8);
    await pi.call(setupApi.saveDraft, { studyId, draft: setupWith() });
    await setGold(pi, studyId, 1, 'calibration', 2);
    await setGold(pi, studyId, 2, 'gold', 1);
    await freeze(pi, studyId, { planted: 2, repeats: 1, washoutDays: 0 });
    await expect(setGold(pi, studyId, 2, 'gold', 5)).rejects.toThrow(/cannot be changed/);

    const [calibration] = await readOn(one, studyId, 1);
    expect(calibration).toMatchObject({ mode: 'calibration', feedback: null, nextAssignmentId: null });
    const { feedback } = await one.call(readingApi.assignment, { assignmentId: calibration.id });
    expect(feedback!.explanation).toBe('Lesson of case 1');
    expect(feedback!.marks[0]).toEqual({
      prompt: 'Overall acceptability',
      given: '4, Needs only minor edits',
      expected: '2, Needs major revision',
      right: false,
    });
    await expect(
      one.call(readingApi.reopen, { assignmentId: calibration.id, reason: 'foundMistake' }),
    ).rejects.toThrow(/locked/);

    const reads = await readOn(one, studyId);
    const rows = await Promise.all(reads.map(({ id }) => stored(id)));
    expect(
      rows
        .map(({ purpose }) => purpose)
        .sort()
        .join(' '),
    ).toBe('gold main main main main planted planted repeat');
    expect(reads.map(({ label }) => label)).toEqual([2, 3, 4, 5, 6, 7, 8, 9].map((n) => `Case ${n}`));
    expect(new Set(reads.map((read) => `${Object.keys(read)} ${read.mode} ${read.feedback}`)).size).toBe(1);
    const itemIds = reads.flatMap(({ items }) => items.map(({ id }) => id));
    expect(new Set(itemIds).size).toBe(itemIds.length);
    const repeat = rows.find(({ purpose }) => purpose === 'repeat')!;
    expect(await stored(repeat.repeatOfId!)).toMatchObject({
      caseId: repeat.caseId,
      readerId: one.id,
      purpose: 'main',
    });
    for (const { planted } of (await schedule()).reads.filter((read) => read.planted)) {
      const hits = (text: string) => reads.filter(({ items }) => JSON.stringify(items).includes(text)).length;
      expect([hits(planted!.before), hits(planted!.after)]).toEqual([0, 1]);
    }
  });

  test('the second session waits for the washout, and the first can no longer be looked up', async () => {
    await addCases(installation, studyId, 4);
    await freeze(pi, studyId, { repeats: 1, washoutDays: 14 });
    const first = await readOn(one, studyId);
    const waiting = await worklist(one);
    expect([first.length, waiting.nextAssignmentId, waiting.progress.total]).toEqual([3, null, 5]);
    expect((Date.parse(waiting.resumesAt!) - Date.now()) / 86_400_000).toBeCloseTo(14, 1);
    expect((await one.send(readingApi.assignment, { assignmentId: first[0].id })).status).toBe(404);

    await freeze(pi, studyId, { repeats: 1, washoutDays: 14 }, { instructions: 'Changed' });
    expect(await readOn(one, studyId)).toEqual([]);
    await installation.app.prisma.assignment.updateMany({
      where: { id: { in: first.map(({ id }) => id) } },
      data: { closedAt: new Date(Date.now() - 14 * 86_400_000) },
    });
    expect(await readOn(one, studyId)).toHaveLength(2);
  });

  test('a DICOMweb search lists no read before its turn', async () => {
    await importFiles(pi, studyId, phantomPair(1));
    await freeze(pi, studyId);
    const found = async () => (await one.call(dicomwebApi.searchStudies, {})).text();
    const { id: assignmentId } = await openRead(one, studyId);
    expect(await found()).not.toContain(assignmentId);
    await one.call(readingApi.reportVisit, { assignmentId, visitId: 'a', seconds: 0 });
    expect(await found()).toContain(assignmentId);
  });

  test('clinical notes come only where the protocol says so, and none from after the follow-up', async () => {
    await importFiles(pi, studyId, phantomPair(1));
    const { scans } = await openRead(one, studyId);
    const { id: patientId } = await installation.app.prisma.patient.findFirstOrThrow({ where: { studyId } });
    await installation.app.prisma.clinicalNote.createMany({
      data: [-1, 0, 1].map((days) => ({
        patientId,
        date: addDays(scans.followup!.facts.date!, days),
        text: `Day ${days}`,
        importKey: `${days}`,
      })),
    });
    expect((await openRead(one, studyId)).notes).toEqual([]);
    await freeze(pi, studyId, {}, { clinicalNotes: 'on' });
    expect((await openRead(one, studyId)).notes.map(({ text }) => text)).toEqual(['Day -1', 'Day 0']);
  });

  test('a leaver keeps what they submitted, and the rest goes to others; a wrong click can be undone', async () => {
    await addCases(installation, studyId, 6);
    await give(three, 'physician');
    await freeze(pi, studyId);
    const [done] = await readOn(three, studyId, 1);
    const begun = await openRead(three, studyId, 1);
    await answerRead(three, begun.id, 3);
    await give(three);
    const after = await schedule();
    expect(after.unassigned).toBe(0);
    expect(after.readers.map(({ main }) => main).sort()).toEqual([1, 5, 6]);
    expect([(await stored(done.id)).withdrawal, (await stored(begun.id)).withdrawal]).toEqual([
      null,
      'readerLeft',
    ]);

    await give(three, 'physician');
    expect((await schedule()).readers.map(({ main }) => main)).toEqual([4, 4, 4]);
    expect((await openRead(three, studyId, 1)).items[0].response).not.toBeNull();
  });

  test('a skipped case goes to another reader, a flagged one stays, and neither note reaches the audit trail', async () => {
    await addCases(installation, studyId, 2);
    await freeze(pi, studyId, { readersPerCase: 1 });
    const { id: assignmentId } = await openRead(one, studyId);
    await expect(one.call(readingApi.skip, { assignmentId, reason: 'other' })).rejects.toThrow(
      'Say what the reason is.',
    );
    await one.call(readingApi.skip, { assignmentId, reason: 'knowPatient', note: 'My neighbour' });
    await two.call(readingApi.flag, {
      assignmentId: (await openRead(two, studyId)).id,
      flag: { reason: 'textProblem' },
    });
    expect([(await worklist(one)).progress.total, (await worklist(two)).progress.total]).toEqual([0, 2]);
    const { reads } = await pi.call(setupApi.schedule, { studyId, only: 'flagged' });
    expect(
      reads.map(({ readerName, withdrawal, flag }) => [readerName, withdrawal, flag!.note]).sort(),
    ).toEqual([
      ['One', 'skipped', 'My neighbour'],
      ['Two', null, ''],
    ]);
    const trail = await installation.app.prisma.auditEntry.findMany({ where: { subjectId: assignmentId } });
    expect(trail.map(({ detail }) => detail)).toEqual([{ reason: 'knowPatient' }]);
  });

  test.each([
    ['reader', 200, 200],
    ['pi', 409, 200],
    ['never', 409, 409],
  ] as const)(
    'where reopening is for “%s”, the reader gets %i and the PI %i',
    async (reopening, ...statuses) => {
      await addCases(installation, studyId, 2);
      await freeze(pi, studyId, {}, { reopening });
      const [first, second] = await readOn(one, studyId);
      expect([
        (await one.send(readingApi.reopen, { assignmentId: first.id, reason: 'foundMistake' })).status,
        (await pi.send(setupApi.reopen, { studyId, assignmentId: second.id, reason: 'askedByReader' }))
          .status,
      ]).toEqual(statuses);
      expect((await worklist(one)).progress.submitted).toBe(
        statuses.filter((status) => status === 409).length,
      );
    },
  );

  test('DeltaMed waits for the locked unaided read, which stays on record', async () => {
    await addCases(installation, studyId, 1);
    await freeze(pi, studyId, {}, { deltaMed: 'afterLock' });
    const { id: assignmentId } = await openRead(one, studyId);
    await expect(one.call(readingApi.recordModelShowing, { assignmentId, ...SHOWING })).rejects.toThrow(
      /Lock your unaided/,
    );
    await expect(one.call(readingApi.lockUnaided, { assignmentId })).rejects.toThrow(/not finished/);
    await answerRead(one, assignmentId, 4);
    await one.call(readingApi.lockUnaided, { assignmentId });
    await one.call(readingApi.recordModelShowing, { assignmentId, ...SHOWING });
    const read = await openRead(one, studyId);
    await one.call(
      readingApi.save,
      editOf(read, read.items[0], { kind: 'report', ratings: {}, comment: 'After' }),
    );
    const revisions = await installation.app.prisma.response.findMany({
      where: { assignmentId },
      orderBy: { revision: 'asc' },
    });
    expect(revisions.map(({ aided }) => aided)).toEqual([false, false, true]);
    expect((await stored(assignmentId)).modelShownAt).not.toBeNull();
  });

  test('models’ reports come unnamed, in orders that differ; the protocol decides what else is sent', async () => {
    const { prisma } = installation.app;
    const caseIds = await addCases(installation, studyId, 4);
    const items = caseIds.flatMap((caseId) =>
      [1, 2, 3].map((n) => ({
        caseId,
        importKey: null,
        source: `SecretModel${n}`,
        content: { kind: 'report' as const, findings: `${n}`, impression: '' },
        referenceAnswer: null,
      })),
    );
    await prisma.$transaction((tx) => createItems(tx, items));
    await freeze(pi, studyId, { template: 'modelComparison', sources: 'models' }, { sourceReports: 'off' });
    const reads = [...(await readOn(one, studyId)), ...(await readOn(two, studyId))];
    const orders = reads.map(({ items }) =>
      items.map(({ content }) => 'findings' in content && content.findings),
    );
    expect(orders.map((order) => order.toSorted().join(''))).toEqual(Array(8).fill('123'));
    expect(new Set(orders.map(String)).size).toBeGreaterThan(1);
    expect(JSON.stringify(reads)).not.toMatch(/SecretModel|solid nodule|"seed"/);
  });

  test('a PI who reads is blind until done, and after looking can neither reopen nor get a case that was read', async () => {
    await addCases(installation, studyId, 2);
    await give(pi, 'pi', 'physician');
    await readOn(one, studyId);
    const [first] = await readOn(pi, studyId, 1);
    await expect(schedule()).rejects.toThrow(/stays hidden/);

    await give(pi, 'pi');
    await schedule();
    await give(pi, 'pi', 'physician');
    expect(await worklist(pi)).toMatchObject({ progress: { submitted: 1, total: 1 }, hasSeenTooMuch: true });
    await expect(
      pi.call(readingApi.reopen, { assignmentId: first.id, reason: 'foundMistake' }),
    ).rejects.toThrow(/locked/);

    await addCases(installation, studyId, 1);
    await freeze(pi, studyId, { readersPerCase: null });
    await expect(schedule()).rejects.toThrow(/stays hidden/);
    await expect(pi.call(setupApi.preview, { studyId })).rejects.toThrow(/also a reader/);
    expect(await readOn(pi, studyId)).toHaveLength(1);
    await schedule();
  });

  test('a PI who has read locks their reads by previewing a case under the frozen protocol', async () => {
    await addCases(installation, studyId, 1);
    await give(pi, 'pi', 'physician');
    await freeze(pi, studyId, { readersPerCase: null });
    const [read] = await readOn(pi, studyId);
    expect((await stored(read.id)).lockedAt).toBeNull();
    await pi.call(readingApi.assignment, await pi.call(setupApi.preview, { studyId }));
    expect((await stored(read.id)).lockedAt).not.toBeNull();
  });

  test('a former annotator is asked none of the questions, and a check keeps its wording', async () => {
    const { prisma } = installation.app;
    const [caseId] = await addCases(installation, studyId, 2);
    await give(three, 'annotator');
    await setGold(pi, studyId, 1, 'calibration', 4);
    await freeze(pi, studyId, { readersPerCase: null }, { kinds: ['finebench'] });
    await give(three, 'physician');
    expect(await worklist(three)).toMatchObject({ progress: { total: 0 }, hasSeenTooMuch: true });

    const [{ content }] = (await openRead(one, studyId)).items;
    const { id: itemId } = await prisma.item.findFirstOrThrow({ where: { caseId, kind: 'finebench' } });
    await prisma.itemVersion.create({
      data: { itemId, version: 2, origin: 'curation', content: { ...content, question: 'Reworded?' } },
    });
    expect((await readOn(one, studyId))[0].items[0].content).toEqual(content);
    const { warnings } = await pi.call(setupApi.forecast, { studyId, setup: setupWith() });
    expect(warnings.join()).toMatch(/asked for other things \(1\)/);
  });

  test('active time counts each visit once, and never exceeds the time since the opening', async () => {
    await addCases(installation, studyId, 1);
    const { id: assignmentId } = await openRead(one, studyId);
    expect((await stored(assignmentId)).openedAt).toBeNull();
    const report = (visitId: string, seconds: number) =>
      one.call(readingApi.reportVisit, { assignmentId, visitId, seconds });
    await report('a', 0);
    await installation.app.prisma.assignment.update({
      where: { id: assignmentId },
      data: { openedAt: new Date(Date.now() - 1_000_000) },
    });
    for (const seconds of [30, 60, 60, 30]) await report('a', seconds);
    await finishRead(one, assignmentId, 4);
    await report('b', 15);
    expect((await stored(assignmentId)).activeSeconds).toBe(75);
    await report('c', 9000);
    expect((await stored(assignmentId)).activeSeconds).toBeLessThan(1200);
  });

  test('a pool gives each reader the checks and a share of the cases, and takes a skipped case back', async () => {
    await addCases(installation, studyId, 4);
    await give(pi, 'pi', 'physician');
    await freeze(pi, studyId, { allocation: 'pool', readersPerCase: 1, planted: 1 });
    await expect(schedule()).rejects.toThrow(/stays hidden/);
    await give(pi, 'pi');
    let held: string;
    for (;;) {
      held = (await one.call(readingApi.claim, { studyId })).nextAssignmentId!;
      if ((await stored(held)).purpose === 'main') break;
      await finishRead(one, held, 4);
    }
    expect(await readOn(two, studyId)).toHaveLength(3);
    await one.call(readingApi.skip, { assignmentId: held, reason: 'expertise' });
    expect(await readOn(two, studyId)).toHaveLength(1);
    expect(
      await installation.app.prisma.assignment.count({ where: { ...ORDINARY_READ, protocol: { studyId } } }),
    ).toBe(3);
  });
});
