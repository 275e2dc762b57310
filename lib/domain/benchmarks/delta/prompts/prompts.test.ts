import { expect, test } from 'vitest';
import { builtInLexicon } from '@/lib/domain/lexicon/lexicon';
import type { Ask } from '@/lib/domain/prompt';
import { askEvents } from './ask-events';
import { askSynthesis } from './ask-synthesis';

const lexicon = builtInLexicon();
const saying =
  (reply: object): Ask =>
  async (prompt) =>
    prompt.reply.parse(reply);

test('an event gets its span, side and sizes from the sentence that the model cites', async () => {
  const report = {
    findings: 'No effusion. The left lower lobe nodule is 1.2 cm, previously 8 mm.',
    impression: '',
  };
  const event = { sentence: 'S2', type: 'INCREASED', text: 'left lower lobe nodule' };
  const [found, ...more] = await askEvents(report, saying({ events: [event, event] }), lexicon);
  expect(more).toEqual([]);
  expect(found).toMatchObject({ side: 'left', finding: 'nodule', baselineMm: [8], followupMm: [12] });
  expect(report.findings.slice(found.span.start, found.span.end)).toMatch(/^The left .* 8 mm\.$/);
  await expect(
    askEvents(report, saying({ events: [{ ...event, sentence: 'S3' }] }), lexicon),
  ).rejects.toThrow();
});

test('a model’s synthesis is traced, and silence that it took for absence is marked', async () => {
  const reports = {
    baseline: { findings: 'Small ascites. No pneumothorax. Gallstones.', impression: '' },
    followup: { findings: 'Left pneumothorax.', impression: 'New liver cyst.' },
  };
  const findings = [
    { sources: ['A1'], text: 'The ascites has resolved.' },
    { sources: ['B1', 'A2'], text: 'New left pneumothorax' },
    { sources: ['B2'], text: 'A liver cyst is new.' },
  ];
  const { report, sentences, unread } = await askSynthesis(
    reports,
    saying({ findings, impression: [findings[1]] }),
    lexicon,
  );
  expect(
    sentences.map(({ type, basis, sources }) => [type, basis, ...sources.map(({ quote }) => quote)]),
  ).toEqual([
    ['RESOLVED', 'oneSided', 'Small ascites.'],
    ['NEW', 'cited', 'No pneumothorax.', 'Left pneumothorax.'],
    ['NEW', 'cited', 'New liver cyst.'],
    ['NEW', 'cited', 'No pneumothorax.', 'Left pneumothorax.'],
  ]);
  for (const { section, start, end, text } of sentences) expect(report[section].slice(start, end)).toBe(text);
  expect(unread.map(({ quote }) => quote)).toEqual(['Gallstones.']);
});
