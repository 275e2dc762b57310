import { LESION_LABELS, type LesionLabel } from '@/lib/domain/masks/names';
import { targetNamed } from '../tools/targets';
import { yesOrNo, type Program, type Programs } from './program';
import { about, familyOf, isInScan } from './subjects';

/** An undeclared label is unknown, unless a lesion of a narrower kind settles the matter. */
const existence =
  (label: LesionLabel, thing: string): Program =>
  ({ measured }) => {
    if (!targetNamed(measured, label) || !isInScan(measured, LESION_LABELS[label].site)) return [];
    const family = familyOf(measured, label);
    return [
      {
        ...about(family),
        question: `Does this scan show ${thing}?`,
        solve(probe) {
          const isFound = probe.finds(label);
          return yesOrNo(isFound, `The masks hold ${isFound ? 'a' : 'no'} ${family.noun}.`);
        },
      },
    ];
  };

export const RECOGNITION = {
  'liver lesion existence': existence('liver_lesion', 'a lesion in the liver'),
  'pancreatic lesion existence': existence('pancreatic_lesion', 'a lesion in the pancreas'),
  'PDAC existence': existence('pancreatic_pdac', 'a pancreatic ductal adenocarcinoma (PDAC)'),
  'PNET existence': existence('pancreatic_pnet', 'a pancreatic neuroendocrine tumor (PNET)'),
  'kidney lesion existence': existence('kidney_lesion', 'a kidney lesion of any kind'),
  'kidney cyst existence': existence('kidney_cyst', 'a kidney cyst'),
  'kidney tumor existence': existence('kidney_tumor', 'a kidney tumor'),
  'colon lesion existence': existence('colon_lesion', 'a lesion in the colon'),
} satisfies Programs;
