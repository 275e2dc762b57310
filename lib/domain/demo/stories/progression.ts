import { NOT_STATED, type Story } from '../story';
import { choice, location, millimetres, spatial } from './questions';

export const progression: Story = {
  label: 'Synthetic chest 1',
  seed: 101,
  build: { stretch: [1, 1, 1], fatMm: 12, breastMm: 0, heartScale: 1, enhanced: true },
  visits: {
    baseline: {
      date: '2024-03-12',
      breathMm: 0,
      offsetMm: [2, -2, -3],
      rollDegrees: 1,
      fieldCentreMm: [0, -152, -182],
      noiseHu: 11,
    },
    followup: {
      date: '2024-09-17',
      breathMm: 8,
      offsetMm: [-3, 3, -8],
      rollDegrees: -1,
      fieldCentreMm: [9, -134, -215],
      noiseHu: 13,
    },
  },
  findings: [
    {
      kind: 'solid',
      type: 'NEW',
      side: 'right',
      lobe: 'lower',
      siteMm: [-76, 56, -25],
      sizeMm: { baseline: null, followup: 16 },
    },
    {
      kind: 'solid',
      type: 'INCREASED',
      side: 'left',
      lobe: 'upper',
      siteMm: [74, -14, 22],
      sizeMm: { baseline: 8, followup: 13 },
    },
    {
      kind: 'solid',
      type: 'STABLE',
      side: 'right',
      lobe: 'upper',
      siteMm: [-62, 6, 48],
      sizeMm: { baseline: 7, followup: 7 },
    },
  ],
  fault: null,
  text: {
    sourceReports: {
      baseline: {
        findings:
          'The trachea and main bronchi are patent. No enlarged mediastinal or hilar lymph nodes. Heart size is normal. No pleural or pericardial effusion. There is an 8 mm solid nodule in the left upper lobe. A 7 mm solid nodule lies in the right upper lobe. The lungs are otherwise clear. The imaged upper abdomen and the bones are unremarkable.',
        impression:
          'Two indeterminate solid nodules, one in each upper lobe. Follow-up CT in six months is advised.',
      },
      followup: {
        findings:
          'The central airways are patent. No mediastinal or hilar lymphadenopathy. The heart is not enlarged. No pleural effusion. A 16 mm solid nodule is seen posteriorly in the right lower lobe, clear of the pleura. The solid nodule in the left upper lobe measures 13 mm. The solid nodule in the right upper lobe measures 7 mm. No consolidation. No destructive bone lesion.',
        impression:
          'Three solid pulmonary nodules, the largest in the right lower lobe, suspicious for metastases. PET-CT or biopsy is advised.',
      },
    },
    differenceReport: {
      findings:
        'On both scans the central airways are patent, no lymph nodes are enlarged, there is no pleural effusion and heart size is normal. The 7 mm solid nodule in the right upper lobe is unchanged. The solid nodule in the left upper lobe has increased from 8 mm to 13 mm. A 16 mm solid nodule in the right lower lobe is newly described and was not mentioned in the prior report.',
      impression:
        'A right lower lobe nodule is newly described and the left upper lobe nodule has grown, which suggests progression. The right upper lobe nodule is stable.',
    },
    events: [
      { type: 'NEW', text: 'solid nodule in the right lower lobe' },
      { type: 'INCREASED', text: 'solid nodule in the left upper lobe' },
      { type: 'STABLE', text: 'solid nodule in the right upper lobe' },
    ],
    finebench: [
      location('followup', 'lung nodule', 'In which lobe is the largest nodule?', 'right lower lobe'),
      millimetres('followup', 'lung nodule', 'What is the diameter of the left upper lobe nodule?', 13),
      choice('followup', 'lung nodule', 'density', 'What is the density of the largest nodule?', 'solid'),
      choice(
        'followup',
        'lung nodule',
        'margin',
        'How does the report describe the margin of the largest nodule?',
        NOT_STATED,
      ),
    ],
    spatialvqa: [
      spatial(
        'followup',
        'Are the nodules confined to one lung or present in both?',
        'They are present in both lungs.',
        ['Laterality & Bilateral Symmetry'],
      ),
      spatial(
        'followup',
        'Is the largest nodule anterior or posterior in the lung, and does it touch the pleura?',
        'It is posterior and does not touch the pleura.',
        ['Anterior-Posterior (Depth) Relations', 'Adjacency & Containment'],
      ),
    ],
  },
};
