import { beforeAll, describe, expect, test } from 'vitest';
import { resultsApi, type FigureAddress, type Results, type ResultsQuery } from '@/lib/contracts/results';
import { DEFAULT_PROTOCOL } from '@/lib/domain/study/protocol';
import type { Ratings, ResponseValue, ValueOf } from '@/lib/domain/study/response';
import { cellOf } from '@/lib/testing/result-cells';
import { onEachDatabase } from '@/lib/testing/test-app';
import { writeCases, writeReaders, type WrittenCase, type WrittenRead } from '@/lib/testing/written-reads';
import { asJson } from '../db/transaction';

const DAY_MS = 86_400_000;
const daysAgo = (days: number) => new Date(Date.now() - days * DAY_MS);

const REPORT = { kind: 'report', findings: 'Larger.', impression: '' } as const;
const NODULE = { type: 'INCREASED', text: 'right upper lobe nodule' } as const;
const EVENTS = { kind: 'events' as const, events: [NODULE] };
const report = (ratings: Ratings): ResponseValue => ({ kind: 'report', ratings, comment: '' });
const correctness = (rating: number) => report({ reportCorrectness: rating });
const events = (changes: Partial<ValueOf<'events'>>): ResponseValue => ({
  ...{ kind: 'events', ratings: {}, verdicts: { 0: { verdict: 'accepted' } }, added: [] },
  ...changes,
});

onEachDatabase((installation) => {
  let one: string;
  let two: string;
  beforeAll(async () => {
    [one, two] = await writeReaders(installation.app.prisma, ['Reader One', 'Reader Two']);
  });

  async function studyOf(cases: WrittenCase[]) {
    const studyId = await installation.study();
    await writeCases(installation.app.prisma, studyId, cases);
    const { operator } = installation;
    return {
      studyId,
      results: (query: ResultsQuery = {}) => operator.call(resultsApi.results, { studyId, ...query }),
      cases: async (table: FigureAddress['table'], row: string, column: string, query: ResultsQuery = {}) =>
        (await operator.call(resultsApi.figureCases, { studyId, table, row, column, ...query })).cases,
    };
  }
  /** A case with one report, and each reader's rating of it. */
  const rated = (ratings: number[], read: Partial<WrittenRead> = {}, model?: string): WrittenCase => ({
    items: [{ content: REPORT, model }],
    reads: ratings.map((rating, at) => ({
      readerId: [one, two][at],
      values: [[correctness(1), correctness(rating)]],
      ...read,
    })),
  });

  test("gives CT-ΔBench's validation table from ratings that have its margins", async () => {
    // For each reader and item: the cases rated 3, and how many of the others are rated 4.
    const likert = (at: number, threes: number[], fours: number) =>
      threes.includes(at) ? 3 : at >= 50 - fours ? 4 : 5;
    const cases = Array.from({ length: 50 }, (_, at) => ({
      items: [{ content: REPORT }, { content: EVENTS }],
      reads: [one, two].map((readerId, second) => ({
        readerId,
        values: [
          report({
            reportAcceptability: second ? likert(at, [0, 1], 7) : likert(at, [], 7),
            reportCorrectness: second ? likert(at, [0], 9) : likert(at, [], 6),
            reportCompleteness: second ? likert(at, [0], 7) : likert(at, [], 7),
            clinicallyAcceptable: !(second && at === 0),
            severeHallucination: false,
            severeOmission: false,
          }),
          events({
            ratings: {
              eventsCorrectness: second ? likert(at, [], 9) : likert(at, [4], 6),
              erroneousEvent: !second && at < 3,
              missedEvent: Boolean(second) && at < 3,
            },
          }),
        ].map((value) => [value]),
      })),
    }));
    const study = await studyOf(cases);
    const results = await study.results();
    const table = results.tables.find(({ id }) => id === 'validation')!;
    expect(table.columns.map(({ label }) => label)).toEqual(['Reader One', 'Reader Two', 'Both']);
    expect(
      table.rows.map(({ cells }) =>
        cells
          .map(({ text }) => text)
          .join(' ')
          .trim(),
      ),
    ).toEqual([
      ...[
        '4.86 4.78 4.82',
        '4.88 4.78 4.83',
        '4.86 4.82 4.84',
        '50/50 49/50 99/100',
        '0/50 0/50 0/100',
        '0/50 0/50 0/100',
      ],
      ...['4.84 4.82 4.83', '3/50 0/50 3/100', '0/50 3/50 3/100', '195/200', '243/250'],
    ]);
    expect(cellOf(results, 'validation', 'severeOmission', 'all').detail).toBe('0.0% to 7.1%');
    expect(cellOf(results, 'agreement', 'severeOmission', 'kappa')).toMatchObject({ text: 'undefined' });
    expect(cellOf(results, 'agreement', 'missedEvent', 'kappa')).toMatchObject({
      text: '0.00',
      statistic: 'cohenKappa',
    });
    expect(results.tables.find(({ id }) => id === 'agreement')!.warnings[0]).toMatch(/agree by chance/);

    const listed = await study.cases('validation', 'clinicallyAcceptable', 'all');
    expect(listed.map(({ notable }) => notable)).toEqual([true, ...Array(49).fill(false)]);
    expect(listed[0]).toMatchObject({
      label: 'Case 1',
      lines: [expect.stringMatching(/Reader One: yes.*Reader Two: no|Reader Two: no.*Reader One: yes/)],
    });
  });

  describe('a study with every kind of read', () => {
    let study: Awaited<ReturnType<typeof studyOf>>;
    let results: Results;
    beforeAll(async () => {
      const timed = { activeSeconds: 100, submittedAt: daysAgo(2) };
      const first = rated([5, 5], timed);
      const firstId = (first.reads[0].id = crypto.randomUUID());
      first.reads.push({
        ...timed,
        readerId: one,
        purpose: 'repeat',
        repeatOfId: firstId,
        values: [[correctness(4)]],
      });
      const planted = {
        format: 1,
        kind: 'side',
        before: 'right',
        after: 'left',
        eventPlace: null,
        shown: { 0: REPORT },
      } as const;
      const locked = { unaidedLockedAt: daysAgo(3), modelShownAt: daysAgo(3), aidedValues: [correctness(5)] };
      study = await studyOf([
        first,
        rated([4, 3], { activeSeconds: 10, submittedAt: daysAgo(20) }),
        rated([2, 2], { ...timed, ...locked }),
        { ...rated([4, 1], { ...timed, purpose: 'gold' }), gold: [correctness(5)] },
        rated([1, 5], { ...timed, purpose: 'planted', planted }),
        rated([1], { submittedAt: null, startedAt: daysAgo(1) }),
        rated([1], {
          submittedAt: null,
          withdrawnAt: daysAgo(1),
          withdrawal: 'skipped',
          flagReason: 'expertise',
        }),
        rated([1, 1], { ...timed, purpose: 'calibration' }),
        rated([1], { role: 'pi', purpose: 'preview' }),
      ]);
      results = await study.results();
    });

    test('counts only submitted main reads, as they were before DeltaMed', () => {
      expect(cellOf(results, 'validation', 'reportCorrectness', 'all')).toMatchObject({
        value: 21 / 6,
        n: 6,
      });
      // The mean squared difference is 1/3 as observed, and 29/9 over all nine pairings.
      expect(cellOf(results, 'agreement', 'reportCorrectness', 'kappa').value).toBeCloseTo(
        1 - 1 / 3 / (29 / 9),
        12,
      );
      expect(cellOf(results, 'readerPairs', two, one).value).toBeCloseTo(1 - 1 / 3 / (29 / 9), 12);
      expect([
        cellOf(results, 'confusion', '4', '3').value,
        cellOf(results, 'confusion', '3', '4').value,
      ]).toEqual([1, 0]);
    });

    test('reports the other kinds apart', () => {
      const texts = (table: string, row: string, columns: string[]) =>
        columns.map((column) => cellOf(results, table, row, column).text);
      expect(texts('quality', one, ['gold', 'planted', 'fast'])).toEqual(['1/1', '1/1', '1/7']);
      expect(texts('quality', two, ['gold', 'planted', 'fast'])).toEqual(['0/1', '0/1', '1/6']);
      expect(texts('repeats', 'reportCorrectness', ['n', 'percentAgreement'])).toEqual(['1', '0.0%']);
      expect(texts('beforeAndAfter', 'reportCorrectness', ['unaided', 'aided', 'difference'])).toEqual([
        '2.00',
        '5.00',
        '3.00',
      ]);
      expect(texts('progress', one, ['submitted', 'started', 'skipped'])).toEqual(['7 of 8', '1', '1']);
      // One read to go, at six in the last fourteen days.
      expect(cellOf(results, 'progress', one, 'finish').value).toBeCloseTo(14 / 6, 9);
      expect(
        results.tables
          .find(({ id }) => id === 'levelDrift')!
          .rows.flatMap(({ cells }) => cells[2].value ?? []),
      ).toEqual([3.5, 3.5]);
    });

    test('leads from every figure to its cases', async () => {
      for (const { id, rows, columns } of results.tables) {
        const figures = rows.flatMap(({ key, cells }) =>
          cells.flatMap(({ value, hasCases }, at) =>
            value ? [{ key, column: columns[at].key, hasCases }] : [],
          ),
        );
        expect(
          figures.filter(({ hasCases }) => !hasCases),
          id,
        ).toEqual([]);
        const { key, column } = figures.at(-1)!;
        expect(await study.cases(id as FigureAddress['table'], key, column), id).not.toEqual([]);
      }
      const labels = async (...address: Parameters<typeof study.cases>) =>
        (await study.cases(...address)).filter(({ notable }) => notable).map(({ label }) => label);
      expect(await labels('agreement', 'reportCorrectness', 'kappa')).toEqual(['Case 2']);
      expect(await labels('quality', 'all', 'planted')).toEqual(['Case 5']);
      expect(await labels('quality', two, 'fast')).toEqual(['Case 2']);
    });

    test('follows a read that is submitted, and then reopened', async () => {
      const n = async () => cellOf(await study.results(), 'validation', 'reportCorrectness', 'all').n;
      const where = { case: { studyId: study.studyId, number: 6 } };
      await installation.app.prisma.assignment.updateMany({ where, data: { submittedAt: new Date() } });
      expect(await n()).toBe(7);
      await installation.app.prisma.assignment.updateMany({ where, data: { submittedAt: null } });
      expect(await n()).toBe(6);
    });
  });

  test('filters by reader, item type, category, model and date', async () => {
    const retyped = events({ verdicts: { 0: { verdict: 'corrected', ...NODULE, type: 'STABLE' } } });
    const added = (text: string) => events({ added: [{ type: 'NEW', text, source: 'reader' }] });
    const listed = (...values: ResponseValue[]) => ({
      items: [{ content: EVENTS }],
      reads: values.map((value, at) => ({ readerId: [one, two][at], values: [[value]] })),
    });
    const study = await studyOf([
      rated([5, 4], { submittedAt: new Date('2024-03-01T23:59:00Z') }, 'Model A'),
      rated([1, 2], { submittedAt: new Date('2024-03-02T00:01:00Z') }, 'Model B'),
      listed(events({}), retyped),
      listed(added('left pleural effusion'), added('small left effusion')),
    ]);
    const mean = async (query: ResultsQuery) =>
      cellOf(await study.results(query), 'validation', 'reportCorrectness', 'all').value;
    const queries = [
      {},
      { readers: two, model: 'Model B' },
      { to: '2024-03-01' },
      { from: '2024-03-02' },
      { kind: 'report' as const },
    ];
    expect(await Promise.all(queries.map(mean))).toEqual([3, 2, 4.5, 1.5, 3]);
    const fields = async (query: ResultsQuery) =>
      (await study.results(query)).choices.fields.map(({ key }) => key);
    expect(await fields({ category: 'INCREASED' })).toEqual(['events.changeType', 'events.verdict']);
    expect(await fields({ category: 'INCREASED', kind: 'report' })).toEqual([]);

    const results = await study.results();
    expect(cellOf(results, 'models', 'reportCorrectness', 'Model A').value).toBe(4.5);
    expect(
      ['INCREASED', 'STABLE'].map((type) => cellOf(results, 'changeTypes', 'INCREASED', type).value),
    ).toEqual([3, 1]);
    expect(['finding', 'change'].map((column) => cellOf(results, 'eventF1', 'all', column).value)).toEqual([
      1,
      4 / 6,
    ]);
  });

  test('compares measurements in one unit, and never pools a reworded item', async () => {
    const size = {
      kind: 'finebench',
      timepoint: 'followup',
      question: 'Size?',
      finding: null,
      attribute: null,
      answerType: 'number',
      unit: 'mm',
    } as const;
    const measured = (mm: string, cm: string): WrittenCase => ({
      items: [{ content: { ...size, choices: [] } }],
      reads: [
        [one, mm, 'mm'],
        [two, cm, 'cm'],
      ].map(([readerId, typed, unit]) => ({
        readerId,
        values: [[{ kind: 'finebench', answer: { type: 'number', typed, unit } }]],
      })),
    });
    const study = await studyOf([
      measured('11', '1,1'),
      measured('20', '1.7'),
      measured('9', '0.6'),
      rated([5, 5]),
    ]);
    const rubric = DEFAULT_PROTOCOL.rubric.map((item) => ({ ...item, label: `${item.label}, strictly` }));
    const { prisma } = installation.app;
    await prisma.protocol.create({
      data: { studyId: study.studyId, version: 2, content: asJson({ ...DEFAULT_PROTOCOL, rubric }) },
    });
    await writeCases(prisma, study.studyId, [rated([2, 2])]);

    const results = await study.results({ field: 'finebench.number.mm' });
    expect(cellOf(results, 'statistics', 'bias', 'estimate').value).toBeCloseTo(2, 12);
    expect(cellOf(results, 'statistics', 'percentAgreement', 'estimate').value).toBeCloseTo(1 / 3, 12);
    expect(cellOf(results, 'blandAltman', 'Case 2', 'Reader One less Reader Two').value).toBe(3);
    expect(
      ['reportCorrectness', 'reportCorrectness@2'].map(
        (row) => cellOf(results, 'validation', row, 'all').value,
      ),
    ).toEqual([5, 2]);
  });

  test('correlates uploaded scores with the ratings, and refuses a table that cannot be meant', async () => {
    const study = await studyOf([rated([1, 1]), rated([2, 3]), rated([4, 4]), rated([5, 4])]);
    const upload = (text: string) =>
      installation.operator.send(
        resultsApi.uploadMetrics,
        { studyId: study.studyId },
        { body: text, query: { fileName: 'scores.csv' }, headers: { 'content-type': 'text/csv' } },
      );
    const reply = await upload('Case;Change-F1;Run\nCase 1;0,1;a\n2;0,2;a\n3;0,9;a\n4;0,8;a\n77;0,5;a');
    expect(await reply.json()).toEqual({
      metrics: [{ name: 'Change-F1', scores: 4 }],
      notes: [
        expect.stringMatching(/left out: 1, from row 6/),
        expect.stringMatching(/Run holds no numbers/),
      ],
    });
    // One pair of the six is out of order.
    const kendall = async () => cellOf(await study.results(), 'correlations', 'Change-F1', 'kendall').value;
    expect(await kendall()).toBeCloseTo(4 / 6, 12);

    for (const [text, message] of [
      ['case,Change-F1\n1,0.5\n2,high', /scores\.csv, row 3, column Change-F1: "high" is not a number/],
      ['case,Change-F1\n1,0.5\n1,0.6', /rows 2 and 3: both score Case 1/],
      ['id,Change-F1\n1,0.5', /needs a column "case"/],
    ] as const) {
      expect((await (await upload(text)).json()).error.message).toMatch(message);
    }
    await upload('patient,Change-F1\nP1,4\nP2,3\nP3,2\nP4,1');
    expect(await kendall()).toBe(-1);
    await installation.operator.call(resultsApi.removeMetric, { studyId: study.studyId, name: 'Change-F1' });
    expect((await study.results()).choices.metrics).toEqual([]);
  });
});
