import { expect, it } from 'vitest';
import { builtInLexicon } from '@/lib/domain/lexicon/lexicon';
import { reportOf } from '@/lib/testing/finebench-probes';
import { BUILT_IN_SCHEMA } from './built-in-schema';
import { extractFacts } from './extract-facts';
import { frequencyOf, keysOf } from './frequencies';
import { applyEdit, type SchemaEdit } from './schema-edits';
import { usageOf } from './schema-usage';
import { scoreReport } from './score-report';

const lexicon = builtInLexicon();
const report = reportOf(
  'A round, smooth, tiny nodule is in the right upper lobe. A 4 cm mass is in the lingula. Pericardial cyst of 2 cm.',
);
const finding = 'lung nodule';

/** The questions after the edits, each of which the report must still answer. */
function askedAfter(...edits: SchemaEdit[]): string[] {
  const { answers } = scoreReport(
    { reference: report, candidate: report },
    edits.reduce(applyEdit, BUILT_IN_SCHEMA),
    lexicon,
  );
  expect(answers.filter(({ credit }) => credit < 1)).toEqual([]);
  return answers.map(({ question, expected }) => `${question} ${expected}`);
}
const shipped = askedAfter();
const changeBy = (...edits: SchemaEdit[]) => {
  const asked = askedAfter(...edits);
  return {
    gone: shipped.filter((one) => !asked.includes(one)),
    added: asked.filter((one) => !shipped.includes(one)),
  };
};

it('removes attributes and findings', () => {
  const { gone, added } = changeBy({
    action: 'remove',
    targets: [
      { finding, attribute: 'shape' },
      { finding: 'lung mass', attribute: null },
    ],
  });
  expect(gone).toEqual([
    'What is the shape of the lung nodule? round',
    ...shipped.filter((one) => one.includes('lung mass')),
  ]);
  expect(added).toEqual([]);
});

it('merges attributes, and splits them again by their values', () => {
  const merge: SchemaEdit = {
    action: 'mergeAttributes',
    finding,
    attributes: ['margin', 'shape'],
    name: 'contour',
  };
  expect(changeBy(merge).added).toEqual(['What is the contour of the lung nodule? round, smooth']);
  expect(
    changeBy(merge, {
      action: 'split',
      finding,
      attribute: 'contour',
      name: 'form',
      values: ['round', 'oval'],
    }).added,
  ).toEqual(['What is the contour of the lung nodule? smooth', 'What is the form of the lung nodule? round']);
});

it('splits a location into side and site, and merges it back', () => {
  const split: SchemaEdit = { action: 'split', finding, attribute: 'location', name: '', values: [] };
  expect(changeBy(split).added).toEqual([
    'What is the side of the lung nodule? right',
    'What is the site of the lung nodule? upper lobe',
  ]);
  expect(
    askedAfter(split, { action: 'mergeAttributes', finding, attributes: ['side', 'site'], name: 'side' }),
  ).toEqual(shipped);
});

it('merges findings, and splits them again', () => {
  const merge: SchemaEdit = { action: 'mergeFindings', findings: [finding, 'lung mass'] };
  expect(changeBy(merge).added).toContain(
    'What is the size of the lung nodule or lung mass (lingula)? 40 mm',
  );
  expect(
    askedAfter(merge, {
      action: 'split',
      finding: 'lung nodule or lung mass',
      attribute: null,
      name: '',
      values: [],
    }),
  ).toEqual(shipped);
});

it('shows what was found outside the schema, and adds it', () => {
  const frequencies = keysOf(extractFacts(report, lexicon)).map((key) => frequencyOf(key, 1));
  const outside = usageOf(BUILT_IN_SCHEMA, frequencies).filter(({ asked }) => !asked);
  expect(outside).toMatchObject([
    {
      name: 'pericardium cyst',
      reports: 1,
      attributes: [{ name: 'location' }, { name: 'size', reports: 1 }],
    },
  ]);
  expect(changeBy({ action: 'add', finding: outside[0].name, attribute: null, values: [] }).added).toContain(
    'What is the size of the pericardium cyst? 20 mm',
  );
});

it.each<[SchemaEdit, RegExp]>([
  [{ action: 'mergeAttributes', finding, attributes: ['margin', 'size'], name: 'x' }, /one kind of answer/],
  [
    { action: 'mergeAttributes', finding, attributes: ['margin', 'shape'], name: 'density' },
    /“density” is taken/,
  ],
  [{ action: 'split', finding, attribute: 'margin', name: 'edge', values: ['smooth'] }, /at least two/],
  [{ action: 'comment', finding, attribute: 'colour', comment: '' }, /no attribute “colour”/],
  [{ action: 'add', finding, attribute: null, values: [] }, /already has/],
])('refuses %j', (edit, message) => {
  expect(() => applyEdit(BUILT_IN_SCHEMA, edit)).toThrow(message);
});
