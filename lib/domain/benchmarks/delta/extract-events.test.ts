import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { extractEvents, type ExtractedEvent } from './extract-events';
import fixture from './sentences.fixture.json';
import { synthesize } from './synthesis/synthesize';

const eventsIn = (findings: string, impression = ''): ExtractedEvent[] =>
  extractEvents({ findings, impression }).events;
const listed = (findings: string, impression = ''): string[] =>
  eventsIn(findings, impression).map(({ type, text }) => `${type} ${text}`);

describe('change types', () => {
  it.each(Object.entries(fixture.sentences))('finds %s', (types, sentences) => {
    const typesIn = (sentence: string): string =>
      eventsIn(sentence)
        .map(({ type }) => type)
        .sort()
        .join(' ') || 'none';
    expect(sentences.filter((sentence) => typesIn(sentence) !== types)).toEqual([]);
  });
});

describe('wording', () => {
  it.each([
    ['New 7 mm RLL nodule (4:112).', ['NEW right lower lobe nodule']],
    ['The fracture of the right 9th rib is unchanged.', ['STABLE fracture of the right rib']],
    ['A lesion in segment 7 of the liver has grown.', ['INCREASED lesion in segment VII of the liver']],
    [
      '<p><b>New</b> ascites</p><p>**Liver:** \u001b[1mStable cyst.\u001b[0m</p>',
      ['NEW ascites', 'STABLE cyst in the liver'],
    ],
    ['New right pleural effusion, none on the left.', ['NEW right pleural effusion']],
    ['New nodules in the right lung but not in the left lung.', ['NEW nodules in the right lung']],
    ['A left effusion was seen before; not seen on the left today.', ['RESOLVED left effusion']],
    ['New right lung consolidation, sparing the left lower lobe.', ['NEW right lung consolidation']],
    ['Opacity in both lungs with subpleural sparing has increased.', ['INCREASED opacity in both lungs']],
    ['Increased nodules in the right lung except the middle lobe.', ['INCREASED nodules in the right lung']],
    ['Stable emphysema except for a new left nodule.', ['STABLE emphysema', 'NEW left nodule']],
    ['Kidneys: Stable 2 cm cyst.', ['STABLE cyst in the kidney']],
    ['New pleural and pericardial effusions.', ['NEW pleural effusions', 'NEW pericardial effusion']],
    [
      'Pleural fluid has decreased on the left and increased on the right.',
      ['DECREASED left pleural fluid', 'INCREASED right pleural fluid'],
    ],
    [
      'Increased left and decreased right effusions.',
      ['INCREASED left effusion', 'DECREASED right effusion'],
    ],
    [
      'The left nodule has grown, but the right one is stable.',
      ['INCREASED left nodule', 'STABLE right nodule'],
    ],
    ['Pericardial fluid next to the right atrium is new.', ['NEW pericardial fluid']],
    [
      'Nodules in the lingula and the right lower lobe are stable.',
      ['STABLE nodules in the lingula and in the right lower lobe'],
    ],
    ['The mass with central necrosis in the left kidney has shrunk.', ['DECREASED mass in the left kidney']],
  ])('%s', (sentence, events) => expect(listed(sentence)).toEqual(events));

  it('gives the finding, side, anatomy, sizes and doubt', () => {
    expect(eventsIn('The lingular mass, 2,1 x 1.5 cm on the prior CT, may have grown to 28x19 mm.')).toEqual([
      {
        type: 'INCREASED',
        text: 'lingular mass',
        finding: 'mass',
        side: 'left',
        anatomy: ['lingula'],
        baselineMm: [21, 15],
        followupMm: [28, 19],
        hedged: true,
        span: { section: 'findings', start: 0, end: 76 },
      },
    ]);
  });

  it('dates the one size of a resolved finding to the baseline', () => {
    expect(eventsIn('The 6 mm stone has passed.')).toMatchObject([{ baselineMm: [6], followupMm: null }]);
  });
});

describe('whole reports', () => {
  it('counts a change once when the impression repeats it, and keeps other sides and lobes apart', () => {
    const findings = 'Stable 4 mm solid RUL nodule. Stable RLL nodule. New small left pleural effusion.';
    expect(
      listed(findings, '1. New left effusion.\n2. New right effusion.\n3. Stable lung nodules.'),
    ).toEqual([
      'STABLE solid right upper lobe nodule',
      'STABLE right lower lobe nodule',
      'NEW small left pleural effusion',
      'NEW right effusion',
    ]);
  });

  it('has spans that cut out the source, whatever stands before it', () => {
    const impression =
      '🫁  Lungs are clear.\r\n\r\n2)  A cyst is seen in the spleen.  It was not there before.\r\n';
    const [{ span }] = eventsIn('', impression);
    expect(span.section).toBe('impression');
    expect(impression.slice(span.start, span.end)).toBe(
      'A cyst is seen in the spleen.  It was not there before.',
    );
  });

  it('reads any jumble of report words without failing, and writes no digits', () => {
    const words = Object.values(fixture.sentences)
      .flat()
      .flatMap((sentence) => sentence.split(' '));
    const word = fc.oneof(
      { weight: 20, arbitrary: fc.constantFrom(...words) },
      fc.constantFrom('constructor', '(', ':', '\n'),
      fc.string(),
    );
    const text = fc.array(word, { maxLength: 40, size: 'max' }).map((some) => some.join(' '));
    fc.assert(
      fc.property(text, text, (findings, other) => {
        for (const event of eventsIn(findings)) expect(event.text).toMatch(/^\D+$/);
        expect(
          synthesize({ findings, impression: '' }, { findings: other, impression: findings }).report.findings,
        ).not.toMatch(/undefined|null/);
      }),
      { numRuns: 300, seed: 1 },
    );
  });
});
