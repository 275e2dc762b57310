import { spokenName, type Organ } from '@/lib/domain/masks/names';
import type { ThresholdKey } from '../thresholds';
import { amount, exact, largerOf, oneOf, pairsOf, SAME, shown, yesOrNo } from './program';
import type { Asking, Facts, Program, Programs } from './program';
import { isWhole, wholeOrgans } from './subjects';

const ENLARGED_ABOVE: Partial<Record<Organ, ThresholdKey>> = {
  liver: 'liverEnlargedCm3',
  spleen: 'spleenEnlargedCm3',
  pancreas: 'pancreasEnlargedCm3',
  kidney_left: 'kidneyEnlargedCm3',
  kidney_right: 'kidneyEnlargedCm3',
};

/** A question that is asked where all these organs lie whole in the scan. */
const ofWhole =
  (organs: Organ[], ask: (facts: Facts) => Pick<Asking, 'question' | 'solve'>): Program =>
  (facts) =>
    organs.every((organ) => isWhole(facts.measured, organ))
      ? [{ subject: organs.join(), organs, ...ask(facts) }]
      : [];

export const ORGAN_SIZE = {
  'organ volume measurement': ({ measured }) =>
    wholeOrgans(measured).map((organ) => ({
      subject: organ,
      organs: [organ],
      question: `What is the volume of the ${spokenName(organ)}, in cm³?`,
      solve(probe) {
        const volume = probe.number(organ, 'volume_cm3');
        return amount(volume, 1, `The ${spokenName(organ)} measures ${volume} cm³, with any lesions in it.`);
      },
    })),

  'organ aggregation': ({ measured }) =>
    pairsOf(wholeOrgans(measured)).map((organs) => ({
      subject: organs.join(),
      organs,
      question: `What is the combined volume of the ${organs.map(spokenName).join(' and the ')}, in cm³?`,
      solve(probe) {
        const [a, b] = organs.map((organ) => probe.number(organ, 'volume_cm3'));
        return amount(a + b, 1, `${a} cm³ + ${b} cm³.`);
      },
    })),

  'organ enlargement': ({ measured }) =>
    wholeOrgans(measured).flatMap((organ): Asking[] => {
      const key = ENLARGED_ABOVE[organ];
      if (!key) return [];
      return [
        {
          subject: organ,
          organs: [organ],
          question: `By its volume, is the ${spokenName(organ)} enlarged?`,
          solve(probe) {
            const volume = probe.number(organ, 'volume_cm3');
            const limit = probe.rule('organ enlargement by volume')(key);
            return yesOrNo(
              volume > limit,
              `It measures ${volume} cm³. Enlargement begins above ${limit} cm³.`,
            );
          },
        },
      ];
    }),

  'kidney volume comparison': ofWhole(['kidney_left', 'kidney_right'], ({ threshold }) => {
    const same = threshold('sameVolumePercent');
    return {
      question: `Which kidney has the greater volume, or are they about the same (within ${same}%)?`,
      solve(probe) {
        const [left, right] = ['kidney_left', 'kidney_right'].map((organ) =>
          probe.number(organ, 'volume_cm3'),
        );
        const reasoning = `The left measures ${left} cm³ and the right ${right} cm³.`;
        return oneOf(['Left kidney', 'Right kidney', SAME], largerOf(left, right, same), reasoning);
      },
    };
  }),

  'splenomegaly detection': ofWhole(['spleen'], () => ({
    question: 'Does this scan show splenomegaly?',
    solve(probe) {
      const volume = probe.number('spleen', 'volume_cm3');
      const limit = probe.rule('splenomegaly threshold and grading')('spleenEnlargedCm3');
      return yesOrNo(
        volume > limit,
        `The spleen measures ${volume} cm³. Enlargement begins above ${limit} cm³.`,
      );
    },
  })),

  'splenomegaly grading': ofWhole(['spleen'], () => ({
    question: 'By its volume, is the spleen normal, or is there mild, moderate or severe splenomegaly?',
    solve(probe) {
      const rule = probe.rule('splenomegaly threshold and grading');
      const limits = (['spleenEnlargedCm3', 'spleenModerateCm3', 'spleenSevereCm3'] as const).map(rule);
      const volume = probe.number('spleen', 'volume_cm3');
      return oneOf(
        ['Normal (no splenomegaly)', 'Mild splenomegaly', 'Moderate splenomegaly', 'Severe splenomegaly'],
        limits.map((limit) => volume <= limit),
        `The spleen measures ${volume} cm³. The grades begin above ${limits.join(', ')} cm³.`,
      );
    },
  })),

  'portal hypertension assessment': ofWhole(['liver', 'spleen'], () => ({
    question: 'Do the volumes of the spleen and the liver suggest portal hypertension?',
    solve(probe) {
      const rule = probe.rule('portal hypertension');
      const [enlarged, limit] = [rule('spleenEnlargedCm3'), rule('portalSpleenToLiver')];
      const [spleen, liver] = ['spleen', 'liver'].map((organ) => probe.number(organ, 'volume_cm3'));
      return yesOrNo(
        spleen > enlarged && exact(spleen / liver) > limit,
        `The spleen measures ${spleen} cm³, which is ${shown(spleen / liver)} times the liver. It must exceed both ${enlarged} cm³ and ${limit} times.`,
      );
    },
  })),
} satisfies Programs;
