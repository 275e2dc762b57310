import { NOT_STATED, type Story } from '../story';
import { choice, location, millimetres, spatial } from './questions';

/** The difference report says that the left lower lobe nodule grew. It shrank. */
export const response: Story = {
  label: 'Synthetic chest 2',
  seed: 202,
  build: { stretch: [0.91, 0.9, 0.92], fatMm: 15, breastMm: 20, heartScale: 0.96, enhanced: true },
  visits: {
    baseline: {
      date: '2023-11-06',
      breathMm: 6,
      offsetMm: [-4, 4, 3],
      rollDegrees: -1.5,
      fieldCentreMm: [-6, -141, 1312],
      noiseHu: 12,
    },
    followup: {
      date: '2024-01-29',
      breathMm: -4,
      offsetMm: [3, 9, -4],
      rollDegrees: 0.5,
      fieldCentreMm: [4, -163, 1351],
      noiseHu: 10,
    },
  },
  findings: [
    {
      kind: 'solid',
      type: 'DECREASED',
      side: 'left',
      lobe: 'lower',
      siteMm: [82, 50, -66],
      sizeMm: { baseline: 20, followup: 12 },
    },
    {
      kind: 'solid',
      type: 'RESOLVED',
      side: 'right',
      lobe: 'upper',
      siteMm: [-72, -26, 12],
      sizeMm: { baseline: 9, followup: null },
    },
    {
      kind: 'solid',
      type: 'STABLE',
      side: 'right',
      lobe: 'lower',
      siteMm: [-92, 42, -78],
      sizeMm: { baseline: 7, followup: 7 },
    },
  ],
  fault: 'wrong-direction',
  text: {
    sourceReports: {
      baseline: {
        findings:
          'The trachea and both main bronchi are open. No pathologically enlarged thoracic lymph nodes. The heart and great vessels are of normal calibre. The pleural spaces are clear. A 20 mm solid nodule lies posteriorly in the left lower lobe. There is a 9 mm solid nodule in the right upper lobe. A further 7 mm solid nodule is present in the right lower lobe. No focal lesion in the imaged liver.',
        impression:
          'Solid nodules in both lungs, in keeping with metastases. This scan is the baseline before treatment.',
      },
      followup: {
        findings:
          'The central airways are open. No enlarged lymph nodes. Normal heart size. No pleural or pericardial fluid. The solid nodule in the left lower lobe measures 12 mm. The solid nodule in the right lower lobe measures 7 mm. No nodule remains in the right upper lobe. The imaged liver and the bones are unremarkable.',
        impression:
          'Residual solid nodules in both lower lobes on treatment. No other site of disease in the chest.',
      },
    },
    differenceReport: {
      findings:
        'Both scans show open central airways, no enlarged lymph nodes, clear pleural spaces and a heart of normal size. The 7 mm solid nodule in the right lower lobe is unchanged. The 9 mm solid nodule in the right upper lobe is no longer seen. The solid nodule in the left lower lobe has increased in size and now measures 12 mm.',
      impression:
        'The left lower lobe nodule has grown. The right upper lobe nodule has resolved and the right lower lobe nodule is stable.',
    },
    events: [
      { type: 'INCREASED', text: 'solid nodule in the left lower lobe' },
      { type: 'RESOLVED', text: 'solid nodule in the right upper lobe' },
      { type: 'STABLE', text: 'solid nodule in the right lower lobe' },
    ],
    finebench: [
      millimetres('baseline', 'lung nodule', 'What is the diameter of the largest nodule?', 20),
      location(
        'followup',
        'lung nodule',
        'In which lobe is the largest remaining nodule?',
        'left lower lobe',
      ),
      choice(
        'baseline',
        'lung nodule',
        'density',
        'What is the density of the right upper lobe nodule?',
        'solid',
      ),
      choice(
        'followup',
        'lung nodule',
        'shape',
        'How does the report describe the shape of the right lower lobe nodule?',
        NOT_STATED,
      ),
    ],
    spatialvqa: [
      spatial(
        'baseline',
        'Which lung holds more nodules?',
        'The right lung, with two nodules against one on the left.',
        ['Laterality & Bilateral Symmetry'],
      ),
      spatial(
        'followup',
        'Do the remaining nodules lie in the upper or the lower lobes?',
        'Both lie in the lower lobes.',
        ['Longitudinal (Vertical) Position'],
      ),
    ],
  },
};
