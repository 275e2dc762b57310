import Papa from 'papaparse';
import { beforeAll, expect, test } from 'vitest';
import { readingApi } from '@/lib/contracts/reading';
import { peopleApi } from '@/lib/contracts/people';
import { resultsApi } from '@/lib/contracts/results';
import { cellOf } from '@/lib/testing/result-cells';
import { onEachDatabase, type Person } from '@/lib/testing/test-app';
import { editOf, finishRead, importFiles, openRead, phantomPair } from '@/lib/testing/test-reads';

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
  let pi: Person;
  let first: Person;

  // The first reader gives 5, 4, 2 and the second 5, 3, 2. A third has only a draft.
  beforeAll(async () => {
    studyId = await installation.study();
    pi = await installation.member(studyId, 'pi');
    first = await installation.member(studyId, 'physician', '=Reader A');
    for (const n of [1, 2, 3]) await importFiles(pi, studyId, phantomPair(n));
    const second = await installation.member(studyId, 'physician', 'Reader B');
    const third = await installation.member(studyId, 'physician', 'Reader C');

    const read = await openRead(first, studyId);
    await first.call(readingApi.recordModelShowing, { assignmentId: read.id, ...SHOWING });
    const events = {
      kind: 'events' as const,
      ratings: { eventsCorrectness: 5, erroneousEvent: true, missedEvent: true },
      verdicts: {
        0: { verdict: 'corrected' as const, type: 'STABLE' as const, text: 'nodule, "old"' },
        1: { verdict: 'rejected' as const },
      },
      added: [{ type: 'NEW' as const, text: '=1+1\nline two', source: 'reader' as const }],
    };
    await first.call(readingApi.save, editOf(read, read.items[1], events));
    await first.call(
      readingApi.save,
      editOf(read, read.items[4], {
        kind: 'finebench',
        answer: { type: 'number', typed: '-0,8', unit: 'cm' },
      }),
    );
    for (const [reader, ratings] of [
      [first, [5, 4, 2]],
      [second, [5, 3, 2]],
    ] as const) {
      for (const [place, rating] of ratings.entries())
        await finishRead(reader, (await openRead(reader, studyId, place)).id, rating);
    }
    const late = await openRead(second, studyId);
    await second.call(readingApi.recordModelShowing, { assignmentId: late.id, ...SHOWING });
    const draft = await openRead(third, studyId);
    await third.call(
      readingApi.save,
      editOf(draft, draft.items[0], { kind: 'report', ratings: { reportCorrectness: 1 }, comment: '' }),
    );
  });

  test('progress counts drafts apart, and a read as aided only if the model came before it was submitted', async () => {
    const results = await pi.call(resultsApi.results, { studyId });
    const progress = (reader: string) =>
      ['submitted', 'started'].map((column) => cellOf(results, 'progress', reader, column).text);
    expect(['=Reader A', 'Reader C'].map(progress)).toEqual([
      ['3 of 3', '0'],
      ['0 of 3', '1'],
    ]);
    expect(['unaided', 'aided'].map((column) => cellOf(results, 'aided', 'reads', column).value)).toEqual([
      5, 1,
    ]);
    expect(cellOf(results, 'agreement', 'reportCorrectness', 'percentAgreement')).toMatchObject({
      value: expect.closeTo(2 / 3, 12),
      n: 3,
    });
  });

  test('the export keeps the original beside the correction, and text stays text', async () => {
    const bytes = Buffer.from(await (await pi.call(resultsApi.exportCsv, { studyId })).arrayBuffer());
    expect([...bytes.subarray(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
    const rows = Papa.parse<Record<string, string>>(bytes.toString(), {
      header: true,
      skipEmptyLines: true,
    }).data;
    const mine = rows.filter((row) => row.reader === "'=Reader A" && row.case === 'Case 1');
    const field = (name: string) => mine.find((row) => row.field === name);
    expect(field('event1')).toMatchObject({
      shown: 'solid nodule in the right upper lobe',
      shown_type: 'INCREASED',
      value: 'corrected',
      type: 'STABLE',
      text: 'nodule, "old"',
    });
    expect(field('event2')).toMatchObject({
      value: 'rejected',
      type: '',
      patient: 'P0001',
      deltamed_shown: 'true',
    });
    expect(field('addedEvent1')).toMatchObject({ type: 'NEW', text: "'=1+1\nline two" });
    expect(mine.find(({ unit }) => unit)).toMatchObject({
      value: '-0.8',
      unit: 'cm',
      reference_answer: '8 mm',
    });
    expect(rows.filter((row) => row.read_state === 'started')).toHaveLength(1);
    expect(bytes.toString()).not.toContain('MRN-');
  });

  test("a case shows each reader's answer on one line", async () => {
    const [{ id: caseId }] = (await pi.call(resultsApi.cases, { studyId })).cases;
    const { lines } = await pi.call(resultsApi.caseReads, { studyId, caseId });
    const { answers, differs } = lines.find(
      ({ prompt }) => prompt === 'INCREASED: solid nodule in the right upper lobe',
    )!;
    expect(Object.values(answers).sort()).toEqual(['accepted', 'corrected: STABLE nodule, "old"']);
    expect(differs).toBe(true);
  });

  test('a PI who also reads sees only the progress until all their own reads are submitted', async () => {
    const readerPi = await installation.member(studyId, 'pi');
    await readerPi.call(peopleApi.setRoles, { studyId, userId: readerPi.id, roles: ['pi', 'physician'] });
    const [{ id: caseId, reads }] = (await readerPi.call(resultsApi.cases, { studyId })).cases;
    await finishRead(readerPi, (await openRead(readerPi, studyId)).id, 5);
    const { blinded, tables, choices } = await readerPi.call(resultsApi.results, { studyId });
    expect([blinded, tables.map(({ id }) => id), Object.values(choices).flat(), reads]).toEqual([
      true,
      ['progress'],
      [],
      null,
    ]);
    const replies = [
      await readerPi.send(resultsApi.caseReads, { studyId, caseId }),
      await readerPi.send(resultsApi.figureCases, {
        studyId,
        table: 'progress',
        row: 'all',
        column: 'submitted',
      }),
      await readerPi.send(resultsApi.cases, { studyId, sourceIds: 'shown' }),
      await readerPi.send(resultsApi.exportCsv, { studyId }),
      await readerPi.send(resultsApi.bundle, { studyId }),
      await readerPi.send(resultsApi.methods, { studyId }),
    ];
    expect(replies.map(({ status }) => status)).toEqual(Array(6).fill(403));

    for (const place of [1, 2]) await finishRead(readerPi, (await openRead(readerPi, studyId, place)).id, 5);
    expect(
      cellOf(await readerPi.call(resultsApi.results, { studyId }), 'validation', 'reportCorrectness', 'all')
        .n,
    ).toBe(9);
  });

  test('where DeltaMed is off, no showing is accepted', async () => {
    const unaided = await installation.study('off');
    await importFiles(installation.operator, unaided, phantomPair(1));
    const reader = await installation.member(unaided, 'physician');
    const { id: assignmentId } = await openRead(reader, unaided);
    await expect(reader.call(readingApi.recordModelShowing, { assignmentId, ...SHOWING })).rejects.toThrow(
      'DeltaMed is off in this study.',
    );
  });
});
