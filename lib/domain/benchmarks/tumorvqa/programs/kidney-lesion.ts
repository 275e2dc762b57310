import type { Measurements } from '@/lib/domain/masks/measurements';
import { oneOf, type Programs } from './program';
import { about, familyOf, hasLargest, isEnhanced, type Family } from './subjects';

/** Each kidney's lesions of every kind, since naming the kind would give the answer away. */
const bySide = (measured: Measurements): Family[] =>
  (['left', 'right'] as const).map((side) => familyOf(measured, 'kidney_lesion', side)).filter(hasLargest);

const theLargestIn = ({ lesions }: Family): string => `the largest lesion of the ${lesions[0].side} kidney`;

// Where a threshold would contradict a lesion's label, there is no question.
export const KIDNEY_LESION = {
  'lesion type classification': ({ measured }) =>
    bySide(measured).map((family) => ({
      ...about(family),
      question: `By its attenuation, is ${theLargestIn(family)} a cyst or a tumor?`,
      solve(probe) {
        const limit = probe.rule('kidney lesion type, cyst or tumor')('renalTumorHu');
        const hu = probe.number(family.target, 'largest_lesion_mean_hu');
        if (family.lesions[0].type === (hu > limit ? 'cyst' : 'tumor')) return null;
        return oneOf(
          ['Tumor', 'Cyst'],
          [hu > limit],
          `It has ${hu} HU, and over ${limit} HU is taken for a tumor.`,
        );
      },
    })),

  'renal mass characterization': (facts) =>
    (isEnhanced(facts) ? [] : bySide(facts.measured)).map((family) => ({
      ...about(family),
      question: `By the attenuation criteria for unenhanced CT, is ${theLargestIn(family)} a simple cyst, a hyperattenuating cyst, indeterminate or fat-containing?`,
      solve(probe) {
        const rule = probe.rule('renal mass characterization');
        const [low, high, dense] = [rule('simpleCystLowHu'), rule('simpleCystHighHu'), rule('denseCystHu')];
        const hu = probe.number(family.target, 'largest_lesion_mean_hu');
        const bands = [hu < low, hu <= high, hu <= dense];
        const isCyst = hu > dense || (hu >= low && hu <= high);
        if (isCyst && family.lesions[0].type === 'tumor') return null;
        return oneOf(
          ['Fat-containing', 'Simple cyst', 'Indeterminate', 'Hyperattenuating cyst'],
          bands,
          `It has ${hu} HU. A simple cyst has ${low} to ${high} HU, and a hyperattenuating one over ${dense} HU.`,
        );
      },
    })),
} satisfies Programs;
