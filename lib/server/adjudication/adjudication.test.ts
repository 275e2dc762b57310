import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { adjudicationApi, type Dispute } from '@/lib/contracts/adjudication';
import { peopleApi } from '@/lib/contracts/people';
import { readingApi } from '@/lib/contracts/reading';
import { releasesApi } from '@/lib/contracts/releases';
import type { NewItem } from '@/lib/domain/study/item';
import type { ResponseValue, ValueOf } from '@/lib/domain/study/response';
import { onEachDatabase } from '@/lib/testing/test-app';
import type { TestClient } from '@/lib/testing/test-client';
import { answer, exported, jsonLines, makeRelease, verdict } from '@/lib/testing/test-curation';
import { freeze, readOn } from '@/lib/testing/test-protocol';
import { addTextCases, spatialItem } from '@/lib/testing/text-cases';

const REPORT = { findings: 'The nodule has grown.\nA "new" effusion.', impression: 'Progression.' };
const PAIR: NewItem[] = [
  { content: { kind: 'report', ...REPORT }, referenceAnswer: null },
  {
    content: {
      kind: 'events',
      events: [
        { type: 'INCREASED', text: 'nodule' },
        { type: 'NEW', text: 'left effusion' },
      ],
    },
    referenceAnswer: null,
  },
];
const rated = (likert: number, clinicallyAcceptable = true): ResponseValue => ({
  kind: 'report',
  comment: '',
  ratings: {
    reportAcceptability: likert,
    reportCorrectness: likert,
    reportCompleteness: likert,
    clinicallyAcceptable,
    severeHallucination: false,
    severeOmission: false,
  },
});
const judged = (more: Partial<ValueOf<'events'>> = {}): ValueOf<'events'> => ({
  kind: 'events',
  ratings: { eventsCorrectness: 4, erroneousEvent: false, missedEvent: false },
  verdicts: { 0: { verdict: 'accepted' }, 1: { verdict: 'accepted' } },
  added: [],
  ...more,
});
const CORRECTED = judged({
  verdicts: { 0: { verdict: 'rejected' }, 1: { verdict: 'corrected', type: 'NEW', text: 'right effusion' } },
  added: [{ type: 'RESOLVED', text: 'atelectasis', source: 'reader' }],
});

onEachDatabase((installation) => {
  const decide = (
    client: TestClient,
    studyId: string,
    caseId: string,
    { itemId, role, seen }: Dispute,
    value: ResponseValue,
  ) =>
    client.call(adjudicationApi.decide, {
      studyId,
      caseId,
      itemId,
      role,
      seen,
      value,
      note: 'Seen on the images.',
    });

  test('physicians’ disagreements are decided without names, and frozen in CT-ΔBench’s format', async () => {
    const { prisma } = installation.app;
    const studyId = await installation.study();
    const [caseId, unfitId] = await addTextCases(prisma, studyId, [PAIR, PAIR, PAIR]);
    const pi = await installation.member(studyId, 'pi');
    const adjudicator = await installation.member(studyId, 'adjudicator');
    const [one, two] = [
      await installation.member(studyId, 'physician', 'Reader One'),
      await installation.member(studyId, 'physician', 'Reader Two'),
    ];
    const queue = () => adjudicator.call(adjudicationApi.queue, { studyId });
    const read = await answer(one, studyId, 0, [rated(5), judged()]);
    expect((await queue()).cases).toEqual([]);
    await answer(two, studyId, 0, [rated(4), CORRECTED]);
    // Submitted at the same moment, each must still see the other.
    const unfit = await Promise.all(
      [one, two].map((reader) => answer(reader, studyId, 1, [rated(2, false), judged()], false)),
    );
    await Promise.all(
      [one, two].map((reader, place) => reader.call(readingApi.submit, { assignmentId: unfit[place].id })),
    );
    // A gold read that differs is no disagreement.
    await answer(one, studyId, 2, [rated(5), judged()]);
    const gold = await answer(two, studyId, 2, [rated(1), CORRECTED], false);
    await prisma.assignment.update({ where: { id: gold.id }, data: { purpose: 'gold' } });
    await two.call(readingApi.submit, { assignmentId: gold.id });
    expect(await queue()).toMatchObject({
      cases: [{ caseId, disputed: 1, agreed: 1 }],
      totals: { open: 1, agreed: 2 },
    });

    const opened = await adjudicator.call(adjudicationApi.case, { studyId, caseId });
    expect(JSON.stringify(opened)).not.toMatch(
      new RegExp(['Reader One', 'Reader Two', one.id, two.id, read.id].join('|')),
    );
    const [, events] = opened.items;
    expect(events.reads.map(({ label }) => label)).toEqual(['Reader A', 'Reader B']);
    const early = await makeRelease(pi, studyId);
    expect(early.counts).toEqual({
      report: { reviewed: 2, rejected: 1 },
      events: { reviewed: 2, unsettled: 1 },
    });
    await expect(
      one.call(readingApi.reopen, { assignmentId: unfit[0].id, reason: 'foundMistake' }),
    ).rejects.toThrow(/locked|final|cannot/);
    const earlyFiles = await exported(pi, { studyId, releaseId: early.id });

    await pi.call(peopleApi.setRoles, { studyId, userId: one.id, roles: ['physician', 'adjudicator'] });
    await expect(decide(one, studyId, caseId, events, judged())).rejects.toThrow(/another adjudicator/);
    await expect(decide(adjudicator, studyId, caseId, events, judged({ verdicts: {} }))).rejects.toThrow(
      /not finished/,
    );
    const responses = await prisma.response.count();
    const merged = { ...CORRECTED, verdicts: { ...CORRECTED.verdicts, 0: { verdict: 'accepted' as const } } };
    await decide(adjudicator, studyId, caseId, events, merged);
    await expect(decide(adjudicator, studyId, caseId, events, judged())).rejects.toThrow(/has changed since/);
    await expect(
      two.call(readingApi.reopen, {
        assignmentId: (await answer(two, studyId, 0, [], false)).id,
        reason: 'foundMistake',
      }),
    ).rejects.toThrow(/locked|final|cannot/);
    expect([await prisma.response.count(), (await queue()).totals]).toEqual([
      responses,
      { open: 0, decided: 1, agreed: 2 },
    ]);

    await pi.call(peopleApi.setRoles, {
      studyId,
      userId: one.id,
      roles: ['physician', 'adjudicator'],
      ownCases: true,
    });
    const [, agreedEvents] = (await one.call(adjudicationApi.case, { studyId, caseId: unfitId })).items;
    await decide(one, studyId, unfitId, agreedEvents, judged());

    const { id: releaseId } = await makeRelease(pi, studyId);
    const files = await exported(pi, { studyId, releaseId });
    const reports = jsonLines(files['ct-deltabench/reports.jsonl']);
    expect(reports.map(({ patient_id }) => patient_id)).toEqual(['P0001', 'P0003']);
    expect(reports[0]).toEqual({
      patient_id: 'P0001',
      VolumeName_A: 'P0001_a_1.nii.gz',
      VolumeName_B: 'P0001_b_1.nii.gz',
      Findings_EN: REPORT.findings,
      Impressions_EN: REPORT.impression,
    });
    expect(jsonLines(files['ct-deltabench/events.jsonl'])[0]).toEqual({
      patient_id: 'P0001',
      events: [
        { type: 'INCREASED', text: 'nodule' },
        { type: 'NEW', text: 'right effusion' },
        { type: 'RESOLVED', text: 'atelectasis' },
      ],
    });
    expect(jsonLines(files['provenance/events.jsonl'])).toMatchObject([
      {
        original: { content: PAIR[1].content },
        reviews: [
          { settledBy: 'adjudication', decision: { by: adjudicator.id, ownCase: false }, reads: [{}, {}] },
        ],
      },
      { reviews: [{ decision: { by: one.id, ownCase: true } }] },
      { reviews: [{ settledBy: 'oneRead', reads: [{ by: one.id, scanChanged: false }] }] },
    ]);
    const { 'manifest.json': manifest, ...others } = files;
    expect(JSON.parse(manifest).files).toEqual(
      Object.fromEntries(
        Object.entries(others).map(([name, text]) => [
          name,
          { sha256: createHash('sha256').update(text).digest('hex') },
        ]),
      ),
    );
    expect(JSON.stringify(files)).not.toMatch(/valid_1|Reader One|example\.org/);
    const named = await exported(pi, { studyId, releaseId, names: 'source' });
    expect(jsonLines(named['ct-deltabench/reports.jsonl'])[0]).toMatchObject({
      patient_id: 'valid_1',
      VolumeName_B: 'valid_1_b_1.nii.gz',
    });

    expect(await exported(pi, { studyId, releaseId: early.id })).toEqual(earlyFiles);
    await expect(pi.call(releasesApi.discard, { studyId, releaseId })).rejects.toThrow(/frozen/);
    await expect(prisma.releaseEntry.deleteMany({ where: { releaseId } })).rejects.toThrow(/never changed/);
    await expect(prisma.decision.deleteMany()).rejects.toThrow(/never changed/);
  });

  test('an escalated question goes to the adjudicator, and curated ones are frozen in CT-SpatialVQA’s format', async () => {
    const studyId = await installation.study();
    const questions = ['Where is the nodule?', 'Where is the cyst?', 'Where is the scar?'].map((text) =>
      spatialItem(text, 'Left'),
    );
    const [caseId] = await addTextCases(installation.app.prisma, studyId, [questions, questions]);
    const [pi, annotator, adjudicator] = [
      await installation.member(studyId, 'pi'),
      await installation.member(studyId, 'annotator'),
      await installation.member(studyId, 'adjudicator'),
    ];
    await answer(annotator, studyId, 0, [
      verdict('rejected', { reason: 'Unclear' }),
      verdict('escalated', { reason: 'Which side?' }),
      verdict('accepted'),
    ]);
    const [, escalated] = (await adjudicator.call(adjudicationApi.case, { studyId, caseId })).items;
    expect(escalated).toMatchObject({ state: 'escalated', reads: [{ value: { reason: 'Which side?' } }] });
    await expect(decide(adjudicator, studyId, caseId, escalated, verdict('escalated'))).rejects.toThrow(
      /Accept, edit or reject/,
    );
    await decide(
      adjudicator,
      studyId,
      caseId,
      escalated,
      verdict('edited', { question: 'Which kidney has the cyst?', answer: 'Right' }),
    );

    const release = await makeRelease(pi, studyId);
    expect(release.counts).toEqual({ spatialvqa: { reviewed: 2, rejected: 1, unreviewed: 3 } });
    const files = await exported(pi, { studyId, releaseId: release.id });
    const pairs = [
      { question: 'Which kidney has the cyst?', answer: 'Right' },
      { question: 'Where is the scar?', answer: 'Left' },
    ];
    const volume = 'P0001_b_1.nii.gz';
    expect(JSON.parse(files['ct-spatialvqa/spatial_qa_filtered_full.json'])).toEqual({
      [volume]: { qa_pairs: pairs },
    });
    expect(
      JSON.parse(files['ct-spatialvqa/spatial_qa_filtered_full_with_categories.json'])[volume].qa_pairs[0]
        .category,
    ).toEqual(['Laterality & Bilateral Symmetry']);
    expect(jsonLines(files['ct-spatialvqa/spatial_qa_filtered_full_nifti.jsonl'])).toEqual(
      pairs.map((pair) => ({ case_id: volume, image_path: volume, ...pair })),
    );
    expect(jsonLines(files['provenance/spatialvqa.jsonl']).map(({ question_id }) => question_id)).toEqual([
      undefined,
      `${volume}::0`,
      `${volume}::1`,
    ]);
    const all = await exported(pi, { studyId, releaseId: (await makeRelease(pi, studyId, true)).id });
    expect(Object.keys(JSON.parse(all['ct-spatialvqa/spatial_qa_filtered_full.json']))).toEqual([
      volume,
      'P0002_b_1.nii.gz',
    ]);

    const physician = await installation.member(studyId, 'physician');
    const { items } = await answer(physician, studyId, 0, [], false);
    expect(items.map(({ content }) => 'question' in content && content.question)).toEqual(
      pairs.map(({ question }) => question),
    );
  });

  test('physicians’ reads must be as many as the protocol asks, and a baseline’s reads settle nothing whatever follows it', async () => {
    const studyId = await installation.study();
    const [caseId] = await addTextCases(installation.app.prisma, studyId, [
      [...PAIR, spatialItem('Where is the cyst?', 'Right')],
    ]);
    const pi = await installation.member(studyId, 'pi');
    const reader = await installation.member(studyId, 'physician');
    await installation.member(studyId, 'physician');
    await freeze(pi, studyId);
    await readOn(reader, studyId);
    const { prisma } = installation.app;
    await prisma.assignment.updateMany({
      where: { caseId, submittedAt: null },
      data: { withdrawnAt: new Date(), withdrawal: 'skipped' },
    });
    expect((await makeRelease(pi, studyId)).counts.events).toEqual({ unreviewed: 1 });

    const otherId = await installation.study();
    await addTextCases(prisma, otherId, [[...PAIR, spatialItem('Where is the cyst?', null)]]);
    const otherPi = await installation.member(otherId, 'pi');
    const tested = await installation.member(otherId, 'physician');
    await freeze(otherPi, otherId, { template: 'humanBaseline', needsScans: false, readersPerCase: 1 });
    expect(await readOn(tested, otherId)).toHaveLength(1);
    await freeze(otherPi, otherId, { readersPerCase: 1 });
    expect((await makeRelease(otherPi, otherId)).counts.spatialvqa).toEqual({ noAnswer: 1 });
  });
});
