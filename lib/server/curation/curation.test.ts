import { expect, test } from 'vitest';
import { curationApi, type QuestionFilter } from '@/lib/contracts/curation';
import { onEachDatabase } from '@/lib/testing/test-app';
import type { TestClient } from '@/lib/testing/test-client';
import { answer, inBulk, verdict, whenBulkEnds } from '@/lib/testing/test-curation';
import { openRead } from '@/lib/testing/test-reads';
import { addTextCases, spatialItem } from '@/lib/testing/text-cases';

const CASES = 70;
const caseOf = (n: number) => [
  spatialItem('Where is the nodule?', n % 10 === 0 ? 'Left' : 'Right', 'A nodule lies in the right lung.'),
  spatialItem(n === CASES - 1 ? 'Where is the Ödem, 50%_?' : 'Where is the effusion?', 'At the left base'),
];

onEachDatabase((installation) => {
  async function setUp() {
    const studyId = await installation.study();
    await addTextCases(
      installation.app.prisma,
      studyId,
      Array.from({ length: CASES }, (_, n) => caseOf(n)),
    );
    const [pi, one, two] = [
      await installation.member(studyId, 'pi'),
      await installation.member(studyId, 'annotator'),
      await installation.member(studyId, 'annotator'),
    ];
    const scopeOf = (client: TestClient) => ({
      studyId,
      scope: client === pi ? ('study' as const) : ('mine' as const),
    });
    const page = (client: TestClient, filter: Partial<QuestionFilter> & { after?: number } = {}) =>
      client.call(curationApi.questions, { ...scopeOf(client), ...filter });
    return {
      studyId,
      pi,
      one,
      two,
      page,
      scopeOf,
      found: async (...call: Parameters<typeof page>) =>
        (await page(...call)).cases.flatMap(({ questions }) => questions),
      async counts(client: TestClient) {
        const { counts } = await client.call(curationApi.counts, scopeOf(client));
        return Object.fromEntries(Object.entries(counts).filter(([, count]) => count > 0));
      },
      async undo(client: TestClient, bulkActionId: string) {
        await client.call(curationApi.undoBulk, { studyId, bulkActionId });
        return whenBulkEnds(client, studyId, scopeOf(client).scope);
      },
    };
  }

  test('the same words asked of both dates can be told apart', async () => {
    const studyId = await installation.study();
    const later = spatialItem('Where is the nodule?', 'Left');
    const earlier = { ...later, content: { ...later.content, timepoint: 'baseline' as const } };
    await addTextCases(installation.app.prisma, studyId, [[earlier, later]]);
    const pi = await installation.member(studyId, 'pi');
    const { cases } = await pi.call(curationApi.questions, { studyId, scope: 'study' });
    expect(cases[0].questions.map(({ timepoint }) => timepoint).sort()).toEqual(['baseline', 'followup']);
  });

  test('questions are found by words, flag and status, and an annotator finds nothing of a peer’s', async () => {
    const { studyId, pi, one, two, page, found, counts, scopeOf } = await setUp();
    const first = await page(pi);
    const rest = await page(pi, { after: first.next! });
    expect([...first.cases, ...rest.cases].map(({ number }) => number)).toEqual(
      Array.from({ length: CASES }, (_, n) => n + 1),
    );
    expect(rest.next).toBeNull();
    expect(await found(one, { search: 'ödem %_' })).toHaveLength(1);
    expect(await found(one, { search: '"left base" effusion', caseNumber: 3 })).toHaveLength(1);
    expect(await found(one, { search: '"base left"' })).toEqual([]);
    expect(await found(one, { kind: 'finebench' })).toEqual([]);
    expect(await found(pi, { flag: 'sideConflict' })).toHaveLength(7);

    const edit = verdict('edited', { question: 'Which lung has the granuloma?', answer: 'Right' });
    const read = await answer(one, studyId, 0, [edit, verdict('rejected', { reason: 'Unclear' })]);
    expect((await one.call(curationApi.notes, { assignmentId: read.id })).notes[0]).toEqual({
      id: read.items[0].id,
      support: 'A nodule lies in the right lung.',
      isGuessed: false,
      flags: [{ flag: 'sideConflict', reason: "The answer says left, and the report's sentence right." }],
    });
    expect(await found(one, { search: 'granuloma' })).toMatchObject([
      { id: read.items[0].id, status: 'edited', answer: 'Right' },
    ]);
    expect([await counts(one), await counts(two), await counts(pi)]).toEqual([
      { open: 138, edited: 1, rejected: 1 },
      { open: 140 },
      { open: 140 },
    ]);

    await answer(two, studyId, 0, [edit, verdict('accepted')]);
    expect(await counts(pi)).toEqual({ open: 138, edited: 1, disputed: 1 });
    expect(await found(pi, { search: 'granuloma' })).toMatchObject([{ question: edit.question }]);
    for (const client of [pi, one]) {
      if (client === one) await answer(one, studyId, 1, [edit], false);
      expect(
        (await inBulk(client, { ...scopeOf(client), action: 'accepted', filter: { search: 'granuloma' } }))
          .changed,
      ).toBe(0);
    }
    const late = await installation.member(studyId, 'annotator');
    expect(await found(late, { search: 'granuloma' })).toEqual([]);
    expect(JSON.stringify([await page(late), await openRead(late, studyId)])).not.toContain('granuloma');
  });

  test('an annotator’s bulk verdicts are revisions of their own reads, which undoing puts back', async () => {
    const { studyId, pi, one, two, found, counts, undo, scopeOf } = await setUp();
    await answer(one, studyId, 0, [verdict('accepted'), verdict('accepted')]);
    await answer(one, studyId, 10, [verdict('escalated')], false);
    const request = { ...scopeOf(one), action: 'rejected', filter: { flag: 'sideConflict' } } as const;
    await expect(one.call(curationApi.startBulk, request)).rejects.toThrow(/Give a reason/);
    const rejected = await inBulk(one, { ...request, reason: 'Wrong side' });
    expect([rejected.changed, await counts(one), await counts(two)]).toEqual([
      6,
      { open: 132, accepted: 2, rejected: 6 },
      { open: 140 },
    ]);
    expect((await openRead(one, studyId, 10)).items[0].response).toEqual({
      revision: 2,
      value: verdict('rejected', { reason: 'Wrong side', bulk: true }),
    });

    await answer(one, studyId, 20, [verdict('accepted')], false);
    expect(await undo(one, rejected.id)).toMatchObject({ state: 'undone', restored: 5 });
    expect(await counts(one)).toEqual({ open: 136, accepted: 3, escalated: 1 });

    const picked = (await found(one, { caseNumber: 5 })).map(({ id }) => ({ id, caseNumber: 5 }));
    expect(
      (await inBulk(one, { ...scopeOf(one), action: 'accepted', picked: picked.slice(1) })).changed,
    ).toBe(1);
    expect((await inBulk(one, { ...scopeOf(one), action: 'submit' })).changed).toBe(0);
    for (const annotator of [one, two]) {
      await inBulk(annotator, { ...scopeOf(annotator), action: 'accepted', filter: { caseNumber: 5 } });
      expect((await inBulk(annotator, { ...scopeOf(annotator), action: 'submit' })).changed).toBe(1);
    }
    expect(await counts(pi)).toEqual({ open: 138, accepted: 2 });
  });

  test('a PI’s bulk verdicts are decisions, which later reads can dispute and a restart does not lose', async () => {
    const { studyId, pi, one, two, counts, undo, scopeOf } = await setUp();
    await answer(one, studyId, 0, [verdict('accepted'), verdict('accepted')]);
    await answer(two, studyId, 0, [verdict('accepted'), verdict('escalated')]);
    await installation.app.jobs.stop();
    await pi.call(curationApi.startBulk, { ...scopeOf(pi), action: 'rejected', reason: 'Unclear' });
    await installation.restart();
    const { id, changed } = await whenBulkEnds(pi, studyId, 'study');
    expect([changed, await counts(pi)]).toEqual([139, { rejected: 139, escalated: 1 }]);

    await answer(one, studyId, 1, [verdict('accepted'), verdict('rejected', { reason: 'Duplicate' })]);
    expect(await counts(pi)).toEqual({ rejected: 138, escalated: 1, disputed: 1 });
    await undo(pi, id);
    expect(await counts(pi)).toEqual({ open: 138, accepted: 1, escalated: 1 });
  });
});
