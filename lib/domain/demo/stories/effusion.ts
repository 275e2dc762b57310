import { NOT_STATED, type Story } from '../story';
import { choice, location, millimetres, spatial } from './questions';

export const effusion: Story = {
  label: 'Synthetic chest 4',
  seed: 404,
  build: { stretch: [0.99, 1.06, 0.96], fatMm: 17, breastMm: 4, heartScale: 1.06, enhanced: true },
  visits: {
    baseline: {
      date: '2024-02-08',
      breathMm: 2,
      offsetMm: [0, -3, -2],
      rollDegrees: -0.5,
      fieldCentreMm: [0, -168, -604],
      noiseHu: 14,
    },
    followup: {
      date: '2024-06-13',
      breathMm: -9,
      offsetMm: [2, 1, -7],
      rollDegrees: 1.5,
      fieldCentreMm: [12, -149, -571],
      noiseHu: 13,
    },
  },
  findings: [
    {
      kind: 'effusion',
      type: 'NEW',
      side: 'right',
      lobe: null,
      siteMm: [-68, 95, -80],
      sizeMm: { baseline: null, followup: 30 },
    },
    {
      kind: 'solid',
      type: 'INCREASED',
      side: 'right',
      lobe: 'upper',
      siteMm: [-80, -20, 2],
      sizeMm: { baseline: 11, followup: 19 },
    },
    {
      kind: 'solid',
      type: 'STABLE',
      side: 'left',
      lobe: 'lower',
      siteMm: [98, 38, -84],
      sizeMm: { baseline: 8, followup: 8 },
    },
  ],
  fault: null,
  text: {
    sourceReports: {
      baseline: {
        findings:
          'The trachea and main bronchi are patent. No enlarged mediastinal or hilar nodes. The heart is at the upper limit of normal in size. No pleural or pericardial effusion. An 11 mm solid nodule lies in the right upper lobe. There is an 8 mm solid nodule laterally in the left lower lobe. No consolidation. The imaged upper abdomen is unremarkable.',
        impression:
          'Indeterminate solid nodules in the right upper lobe and the left lower lobe. Short-interval CT is advised.',
      },
      followup: {
        findings:
          'The central airways are patent. No lymphadenopathy. Heart size is at the upper limit of normal. A right pleural effusion layers posteriorly to a depth of 30 mm. The left pleural space is clear. The solid nodule in the right upper lobe measures 19 mm. The solid nodule in the left lower lobe measures 8 mm. No pneumothorax.',
        impression:
          'Right upper lobe nodule suspicious for malignancy, with a moderate effusion on the same side. Pleural aspiration and tissue sampling are advised.',
      },
    },
    differenceReport: {
      findings:
        'On both scans the central airways are patent, no lymph nodes are enlarged and heart size is at the upper limit of normal. The 8 mm solid nodule in the left lower lobe is unchanged. The solid nodule in the right upper lobe has increased from 11 mm to 19 mm. A right pleural effusion, 30 mm deep, is new; the prior report states that there was none.',
      impression:
        'The right upper lobe nodule has grown and a right pleural effusion has developed, which suggests progression. The left lower lobe nodule is stable.',
    },
    events: [
      { type: 'NEW', text: 'right pleural effusion' },
      { type: 'INCREASED', text: 'solid nodule in the right upper lobe' },
      { type: 'STABLE', text: 'solid nodule in the left lower lobe' },
    ],
    finebench: [
      choice('followup', 'pleural effusion', 'side', 'On which side is the pleural effusion?', 'right'),
      millimetres('followup', 'pleural effusion', 'How deep is the pleural effusion?', 30),
      location('followup', 'lung nodule', 'In which lobe is the largest nodule?', 'right upper lobe'),
      choice(
        'baseline',
        'lung nodule',
        'shape',
        'How does the report describe the shape of the largest nodule?',
        NOT_STATED,
      ),
    ],
    spatialvqa: [
      spatial(
        'followup',
        'Where in the pleural space does the fluid collect, and is it on one side or both?',
        'It layers posteriorly, on the right side only.',
        [
          'Spatial Extent & Boundaries',
          'Anterior-Posterior (Depth) Relations',
          'Laterality & Bilateral Symmetry',
        ],
      ),
      spatial(
        'baseline',
        'Is the left lower lobe nodule medial or lateral within the lung?',
        'It is lateral.',
        ['Medial-Lateral Orientation (Centricity)'],
      ),
    ],
  },
};
