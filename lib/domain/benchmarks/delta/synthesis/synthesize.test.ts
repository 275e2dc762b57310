import { describe, expect, it } from 'vitest';
import { extractEvents } from '../extract-events';
import { matchEvents } from '../match-events';
import { synthesize, type Synthesis } from './synthesize';

const from = (baseline: string, followup: string): Synthesis =>
  synthesize({ findings: baseline, impression: '' }, { findings: followup, impression: '' });

const CASES: [baseline: string, followup: string, events: string[]][] = [
  ['5 mm RUL nodule.', 'A right upper lobe nodule measures 0.9 cm.', ['INCREASED right upper lobe nodule']],
  ['5 mm RUL nodule.', '6 mm RUL nodule.', ['STABLE right upper lobe nodule']],
  ['A 24 mm left hilar nodule.', 'A 41 mm left hilar mass.', ['INCREASED left hilar mass']],
  ['Large right effusion.', 'Small right pleural effusion.', ['DECREASED right pleural effusion']],
  ['No pleural effusion or pneumothorax.', 'Left pneumothorax.', ['NEW left pneumothorax']],
  ['Lingular consolidation.', 'The lungs are clear.', ['RESOLVED lingular consolidation']],
  ['Heart size is normal.', 'The heart size is increased.', ['NEW enlarged heart']],
  ['Small right effusion.', 'Small right effusion, none on the left.', ['STABLE small right effusion']],
  ['Right effusion, none on the left.', 'Small left effusion.', ['NEW small left effusion']],
  ['Spleen: Normal.', 'Spleen: 2 cm infarct.', ['NEW infarct in the spleen']],
  ['Emphysema.', 'Emphysematous changes in both lungs.', ['STABLE emphysematous changes in both lungs']],
  ['Unremarkable study.', 'New ascites.', ['NEW ascites']],
  ['New 8 mm RLL nodule.', '8 mm RLL nodule.', ['STABLE right lower lobe nodule']],
  ['Mild ascites.', 'Mild ascites has increased.', ['INCREASED mild ascites']],
  ['9 mm RUL nodule.', '14 mm RUL nodule is again seen.', ['INCREASED right upper lobe nodule']],
  [
    'Small bilateral effusions.',
    'Large left effusion. No effusion on the right.',
    ['INCREASED left effusion', 'RESOLVED small right effusion'],
  ],
  [
    'Bilateral effusions, 30 mm on the right and 10 mm on the left.',
    'Right effusion of 12 mm. Left effusion of 25 mm.',
    ['DECREASED right effusion', 'INCREASED left effusion'],
  ],
  [
    '4 mm RUL nodule. 12 mm RUL nodule.',
    '13 mm RUL nodule. 4 mm RUL nodule.',
    ['STABLE right upper lobe nodule'],
  ],

  // Silence, and denials of something else, establish nothing.
  ['Hiatal hernia.', 'Hepatic steatosis.', []],
  ['Left effusion.', 'Right effusion.', []],
  ['6 mm RUL nodule.', '9 mm RLL nodule.', []],
  ['Left effusion.', 'No pericardial effusion.', []],
  ['Left effusion.', 'No right pleural effusion.', []],
  ['4 mm lung nodule.', 'No new nodules. No suspicious nodule. No other nodule.', []],
  ['Small left effusion.', 'No large effusion.', []],
  ['Left adrenal nodule.', 'No nodules.', []],
  ['Gallstones.', 'Kidneys and ureters: No stones.', []],
  ['Small mediastinal lymph nodes.', 'No mediastinal lymphadenopathy.', []],
  ['RUL nodule.', 'The lungs are otherwise clear.', []],
  ['Mitral calcification.', 'Heart size is normal.', []],
  ['RUL nodule.', 'The RUL nodule cannot be evaluated.', []],
  ['RUL nodule.', 'The RUL nodule is not seen because of motion artifact.', []],
  ['Tiny nodules in both lungs.', 'A 19 mm spiculated RLL nodule.', []],
  ['9 mm RUL nodule.', 'The RUL nodule has decreased and measures 15 mm.', []],
  ['No ascites.', 'Stable ascites.', []],
];

describe.each(CASES)('%s | %s', (baseline, followup, events) => {
  const synthesis = from(baseline, followup);

  it('gives its events', () => {
    expect(synthesis.events.map(({ type, text }) => `${type} ${text}`).sort()).toEqual(events);
  });

  it('writes a report from which the extractor reads the same events', () => {
    const { missed, invented, strictTp } = matchEvents(
      synthesis.events,
      extractEvents(synthesis.report).events,
    );
    expect({ missed, invented, strictTp }).toEqual({ missed: [], invented: [], strictTp: events.length });
  });
});

describe('a whole pair', () => {
  const reports = {
    baseline: {
      findings:
        'A 7 mm nodule lies in the left lower lobe.\r\nHiatal hernia. No pleural effusion. Pectus carinatum. The trachea is patent.',
      impression: 'Left lung nodule.',
    },
    followup: {
      findings: 'The LLL nodule measures 12 mm. Small right pleural effusion. The trachea is patent.',
      impression: '',
    },
  };
  const { report, sentences, unread } = synthesize(reports.baseline, reports.followup);

  it('puts what is unchanged first, and says "not mentioned" of silence', () => {
    expect(report).toEqual({
      findings:
        'Both reports call the trachea patent. ' +
        'Small right pleural effusion is new: it was absent in the baseline report. ' +
        'Left lower lobe nodule has increased from 7 mm to 12 mm. ' +
        'Hiatal hernia is described in the baseline report and not mentioned in the follow-up report.',
      impression:
        'New small right pleural effusion; interval increase in left lower lobe nodule. ' +
        'The reports establish no resolved or improving finding. ' +
        'Change cannot be determined from the reports for: hiatal hernia.',
    });
  });

  it('traces each sentence to the words that it rests on', () => {
    for (const { section, start, end, text, sources } of sentences) {
      expect(report[section].slice(start, end)).toBe(text);
      expect(sources).not.toEqual([]);
      for (const source of sources)
        expect(reports[source.timepoint][source.section].slice(source.start, source.end)).toBe(source.quote);
    }
    expect(sentences[2].sources.map(({ quote }) => quote)).toEqual([
      'A 7 mm nodule lies in the left lower lobe.',
      'Left lung nodule.',
      'The LLL nodule measures 12 mm.',
    ]);
  });

  it('lists what it did not understand', () => {
    expect(unread).toMatchObject([{ timepoint: 'baseline', quote: 'Pectus carinatum.' }]);
  });
});

it('says where the reports contradict each other', () => {
  expect(from('9 mm RUL nodule.', 'The RUL nodule has decreased and measures 15 mm.').report.findings).toBe(
    'It is unclear whether the right upper lobe nodule has changed: the follow-up report says decreased, and the reports give 9 mm and then 15 mm.',
  );
});
