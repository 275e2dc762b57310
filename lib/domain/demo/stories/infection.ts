import { NOT_STATED, type Story } from '../story';
import { choice, location, millimetres, spatial } from './questions';

/** The difference report leaves out the new nodule in the left lower lobe. */
export const infection: Story = {
  label: 'Synthetic chest 3',
  seed: 303,
  build: { stretch: [0.97, 0.93, 1.03], fatMm: 6, breastMm: 0, heartScale: 0.92, enhanced: false },
  visits: {
    baseline: {
      date: '2023-05-22',
      breathMm: 4,
      offsetMm: [5, 6, 2],
      rollDegrees: 0,
      fieldCentreMm: [3, 12, -96],
      noiseHu: 16,
    },
    followup: {
      date: '2024-06-03',
      breathMm: 13,
      offsetMm: [-2, 1, 7],
      rollDegrees: 2,
      fieldCentreMm: [-11, -8, -141],
      noiseHu: 18,
    },
  },
  findings: [
    {
      kind: 'ground-glass',
      type: 'RESOLVED',
      side: 'right',
      lobe: 'upper',
      siteMm: [-76, 4, 20],
      sizeMm: { baseline: 22, followup: null },
    },
    {
      kind: 'solid',
      type: 'NEW',
      side: 'left',
      lobe: 'lower',
      siteMm: [72, 60, -52],
      sizeMm: { baseline: null, followup: 10 },
    },
    {
      kind: 'solid',
      type: 'STABLE',
      side: 'right',
      lobe: 'middle',
      siteMm: [-86, -42, -64],
      sizeMm: { baseline: 8, followup: 8 },
    },
  ],
  fault: 'omission',
  text: {
    sourceReports: {
      baseline: {
        findings:
          'Unenhanced examination. The trachea and main bronchi are clear. No mediastinal lymphadenopathy. Heart size is within normal limits. No pleural effusion. A 22 mm ground-glass opacity without a solid component is present in the right upper lobe. There is an 8 mm solid nodule anteriorly in the right middle lobe. The left lung is clear.',
        impression:
          'Ground-glass opacity in the right upper lobe, possibly inflammatory. Indeterminate nodule in the right middle lobe. Interval CT is advised.',
      },
      followup: {
        findings:
          'Unenhanced examination. The central airways are clear. No enlarged mediastinal nodes. The heart is of normal size. No pleural effusion. No ground-glass opacity remains in the right upper lobe. The solid nodule in the right middle lobe measures 8 mm. A 10 mm solid nodule is seen posteriorly in the left lower lobe.',
        impression:
          'Suspicious solid nodule in the left lower lobe, for which PET-CT is advised. Small nodule in the right middle lobe.',
      },
    },
    differenceReport: {
      findings:
        'The central airways are clear on both scans, with no mediastinal lymphadenopathy, no pleural effusion and a normal heart size. The 8 mm solid nodule in the right middle lobe is unchanged. The 22 mm ground-glass opacity in the right upper lobe is no longer seen.',
      impression:
        'The right upper lobe ground-glass opacity has resolved, in keeping with inflammation. The right middle lobe nodule is stable.',
    },
    events: [
      { type: 'RESOLVED', text: 'ground-glass opacity in the right upper lobe' },
      { type: 'STABLE', text: 'solid nodule in the right middle lobe' },
    ],
    finebench: [
      choice(
        'baseline',
        'lung opacity',
        'density',
        'What is the density of the right upper lobe lesion?',
        'ground-glass',
      ),
      location('baseline', 'lung nodule', 'In which lobe is the solid nodule?', 'right middle lobe'),
      millimetres('followup', 'lung nodule', 'What is the diameter of the largest nodule?', 10),
      choice(
        'followup',
        'lung nodule',
        'margin',
        'How does the report describe the margin of the right middle lobe nodule?',
        NOT_STATED,
      ),
    ],
    spatialvqa: [
      spatial(
        'baseline',
        'Does the ground-glass opacity lie above or below the solid nodule, and in the same lung?',
        'It lies above the nodule, and both are in the right lung.',
        ['Longitudinal (Vertical) Position', 'Laterality & Bilateral Symmetry'],
      ),
      spatial(
        'followup',
        'Which of the two nodules is more anterior?',
        'The nodule in the right middle lobe.',
        ['Anterior-Posterior (Depth) Relations'],
      ),
    ],
  },
};
