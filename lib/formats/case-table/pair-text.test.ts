import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { pairText, type PairNames } from './pair-text';
import { readTextRows } from './text-rows';

const NAMES: PairNames = {
  patient: null,
  scans: { baseline: 'valid_7_a_1.nii.gz', followup: 'valid_7_b_1.nii.gz' },
};

async function read(files: Record<string, string | object>, names = NAMES) {
  const tables = await Promise.all(
    Object.entries(files).map(([name, content]) =>
      readTextRows(Buffer.from(typeof content === 'string' ? content : JSON.stringify(content)), name),
    ),
  );
  const found = pairText(
    tables.flatMap(({ rows }) => rows),
    names,
  );
  return { ...found, notes: [...tables.flatMap(({ notes }) => notes), ...found.notes] };
}

test('the example table gives every part of a case', async () => {
  const { text, notes } = await read({
    'example.csv': readFileSync('public/case-table-example.csv', 'utf8'),
  });
  expect(notes).toEqual([]);
  expect(text.sourceReports.baseline).toEqual({
    findings: 'An 8 mm solid nodule lies in the right upper lobe. No pleural effusion.',
    impression: 'Right upper lobe nodule.',
  });
  expect(text.differenceReport?.findings).toMatch(/^The right upper lobe nodule has grown/);
  expect(text.events).toEqual([
    { type: 'INCREASED', text: 'solid nodule in the right upper lobe' },
    { type: 'NEW', text: 'right pleural effusion' },
  ]);
  expect(text.finebench).toMatchObject([
    {
      answerType: 'choice',
      choices: ['solid', 'part-solid', 'ground-glass'],
      answer: 'solid',
      timepoint: 'followup',
    },
    { answerType: 'location' },
    { answerType: 'number', unit: 'mm', timepoint: 'baseline' },
  ]);
  expect(text.spatialvqa).toEqual([
    {
      question: 'On which side is the effusion?',
      categories: ['Laterality & Bilateral Symmetry'],
      answer: 'On the right.',
      timepoint: 'followup',
    },
  ]);
});

test("the benchmarks' own files are joined by volume and patient", async () => {
  const { text, patient, notes } = await read({
    'reports.csv':
      'VolumeName,Findings_EN,Impressions_EN\nvalid_7_b_1.nii.gz,Later,B\nvalid_7_a_1.nii.gz,Earlier,A\nvalid_8_a_1.nii.gz,Other,X',
    'references.json': [7, 8].map((n) => ({
      patient_id: `valid_${n}`,
      VolumeName_A: `valid_${n}_a_1.nii.gz`,
      VolumeName_B: `valid_${n}_b_1.nii.gz`,
      Findings_EN: `Change ${n}`,
      Impressions_EN: 'I',
    })),
    'events.jsonl': [8, 7]
      .map((n) =>
        JSON.stringify({ patient_id: `valid_${n}`, events: [{ type: 'NEW', text: `nodule ${n}` }] }),
      )
      .join('\n'),
    'spatial.json': {
      'valid_7_a_1.nii.gz': {
        qa_pairs: [{ question: 'Where?', answer: 'Left', category: ['Medial-Lateral Orientation'] }],
      },
    },
  });
  expect(patient).toBe('valid_7');
  expect([
    text.sourceReports.baseline?.findings,
    text.sourceReports.followup?.findings,
    text.differenceReport?.findings,
  ]).toEqual(['Earlier', 'Later', 'Change 7']);
  expect(text.events).toEqual([{ type: 'NEW', text: 'nodule 7' }]);
  expect(text.spatialvqa).toMatchObject([
    { timepoint: 'baseline', categories: ['Medial-Lateral Orientation (Centricity)'] },
  ]);
  expect(notes).toEqual(['Rows about other patients or scans were not used: 3.']);
});

test('one row can hold a whole case, with headings inside its reports', async () => {
  const csv =
    'Case;Baseline report;Follow-up report;Difference report;Events;Ward\nA;FINDINGS: Clear. IMPRESSION: Normal.;Nodule, left.;New nodule.;"new: left nodule\nStable: scar; old";3';
  const { text, notes } = await read({ 'wide.csv': csv });
  expect(text.sourceReports).toEqual({
    baseline: { findings: 'Clear.', impression: 'Normal.' },
    followup: { findings: 'Nodule, left.', impression: '' },
  });
  expect(text.events).toEqual([
    { type: 'NEW', text: 'left nodule' },
    { type: 'STABLE', text: 'scar; old' },
  ]);
  expect(notes).toEqual(['wide.csv: these columns were not used: Ward.']);
});

test('an empty list of events is kept as a list to judge', async () => {
  expect((await read({ 'e.json': { patient_id: 'a', events: [] } })).text.events).toEqual([]);
});

test.each<[string | object, RegExp]>([
  ['name,age\nx,1', /^t: no column holds reports, events or questions/],
  ['kind,text\nevent,nodule', /^t, row 2, column "type": an event needs one of NEW/],
  [
    'question,answer_type\nWhich?,choice',
    /^t, row 2, column "choices": a choice question needs at least two/,
  ],
  ['question,category\nWhere?,Sideways', /^t, row 2, column "category": "Sideways" is not one of/],
  ['text\nA report of some kind', /^t, row 2, column "kind": say whether/],
  ['kind,text\nbaseline,One\nbaseline,Two', /^t, row 3: this is a second, different baseline report/],
  ['patient,events\na,NEW: x\nb,NEW: y', /rows are about 2 patients/],
  ['VolumeName,Findings_EN\nother.nii.gz,x', /no row names valid_7_a_1\.nii\.gz or valid_7_b_1\.nii\.gz/],
  [
    [{ VolumeName_A: 'valid_7_b_1.nii.gz', VolumeName_B: 'valid_7_a_1.nii.gz', Findings_EN: 'x' }],
    /that scan was given as the follow-up/,
  ],
])('%j is refused', async (content, message) => {
  await expect(read({ t: content })).rejects.toThrow(message);
});
