import { expect, test } from 'vitest';
import { builtInLexicon } from '@/lib/domain/lexicon/lexicon';
import type { ChangeEvent, ChangeType } from './change-event';
import { attentionFor, crossCheck } from './cross-check';
import { implausibilities } from './implausible';

const lexicon = builtInLexicon();
const events = (...lines: string[]): ChangeEvent[] =>
  lines.map((line) => ({ type: line.split(': ')[0] as ChangeType, text: line.split(': ')[1] }));

test.each([
  [['NEW: nodule in the left middle lobe'], 'The middle lobe is on the right.'],
  [['RESOLVED: centrilobular emphysema'], 'It is rare for emphysema to resolve.'],
  [['INCREASED: the ascites has resolved'], 'Its own words say resolved.'],
  [
    ['NEW: left pleural effusion', 'RESOLVED: pleural effusion on the left'],
    'The same list also calls it resolved.',
  ],
])('%j is implausible', (lines, reason) => {
  expect(implausibilities(events(...lines), lexicon)[0]).toEqual([reason]);
});

test('ordinary lists raise no doubt', () => {
  const list = events(
    'NEW: left pleural effusion',
    'RESOLVED: right pleural effusion',
    'RESOLVED: subcutaneous emphysema',
    'STABLE: atelectasis in the middle lobe and the left lower lobe',
    'INCREASED: solid nodule in the right upper lobe',
    'DECREASED: subpleural nodule in the right upper lobe',
    'STABLE: enlarged mediastinal lymph nodes',
    'STABLE: increased density in the lingula',
  );
  expect(implausibilities(list, lexicon).flat()).toEqual([]);
});

const readings = {
  twoStage: events(
    'NEW: ascites',
    'STABLE: hiatal hernia',
    'INCREASED: liver cyst',
    'NEW: nodule in the right upper lobe',
  ),
  direct: events('NEW: nodule in the right lower lobe', 'DECREASED: hepatic cyst', 'NEW: small ascites'),
};

test('disagreements come first, and another lobe is another finding', () => {
  const rows = crossCheck(readings, lexicon).map(({ twoStage, direct, flags }) => [
    twoStage?.text,
    direct?.text,
    ...flags,
  ]);
  expect(rows).toEqual([
    ['liver cyst', 'hepatic cyst', 'They disagree on the change.'],
    ['nodule in the right upper lobe', undefined, 'Only the two-stage reading has it.'],
    [undefined, 'nodule in the right lower lobe', 'Only the direct reading has it.'],
    ['ascites', 'small ascites'],
    ['hiatal hernia', undefined],
  ]);
});

test('what a physician is told does not show which reading said it', () => {
  const listed = events('NEW: ascites', 'INCREASED: cyst in the liver', 'NEW: right upper lobe nodule');
  const attention = attentionFor(listed, readings, lexicon);
  expect(attention).toEqual({
    flags: [[], ['An automatic reading says decreased.'], ['An automatic reading does not have it.']],
    unlisted: events('NEW: nodule in the right lower lobe'),
  });
  expect(attentionFor(listed, { twoStage: readings.direct, direct: readings.twoStage }, lexicon)).toEqual(
    attention,
  );
});
