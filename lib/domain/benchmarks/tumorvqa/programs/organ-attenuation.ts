import { spokenName, type Organ } from '@/lib/domain/masks/names';
import type { Probe, Threshold } from './probe';
import { amount, exact, oneOf, shown, yesOrNo } from './program';
import type { Asking, Facts, Program, Programs } from './program';
import { isEnhanced, SOLID_ORGANS } from './subjects';

const hasTissue = ({ measured }: Facts, organ: Organ): boolean => Boolean(measured.anatomy[organ]?.tissueHu);

/** Nearer to zero than this, a spleen's attenuation gives no meaningful ratio. */
const LEAST_SPLEEN_HU = 10;

function againstSpleen(probe: Probe, organ: Organ): { hu: number; ratio: number; said: string } | null {
  const [hu, spleen] = [organ, 'spleen'].map((target) => probe.number(target, 'mean_hu'));
  const said = `The ${organ} has ${hu} HU and the spleen ${spleen} HU, a ratio of ${shown(hu / spleen)}.`;
  return spleen < LEAST_SPLEEN_HU ? null : { hu, ratio: exact(hu / spleen), said };
}

/** The rules for fat hold only without contrast. */
const unenhanced =
  (
    organ: Organ,
    question: string,
    solve: (probe: Probe, threshold: Threshold) => ReturnType<Asking['solve']>,
  ): Program =>
  (facts) =>
    hasTissue(facts, organ) && hasTissue(facts, 'spleen') && !isEnhanced(facts)
      ? [
          {
            subject: organ,
            organs: [organ, 'spleen'],
            question: `By the attenuation criteria for unenhanced CT, ${question}`,
            solve: (probe) => solve(probe, facts.threshold),
          },
        ]
      : [];

export const ORGAN_ATTENUATION = {
  'organ HU measurement': (facts) =>
    SOLID_ORGANS.filter((organ) => hasTissue(facts, organ)).map((organ) => ({
      subject: organ,
      organs: [organ],
      question: `What is the mean attenuation of the ${spokenName(organ)}, leaving out any lesions, in HU?`,
      solve(probe) {
        const hu = probe.number(organ, 'mean_hu');
        return amount(hu, 1, `The ${spokenName(organ)} has a mean of ${hu} HU.`, Math.max(6, 0.12 * hu));
      },
    })),

  'organ HU ratio': (facts) =>
    (['liver', 'pancreas'] as const)
      .filter((organ) => hasTissue(facts, organ) && hasTissue(facts, 'spleen'))
      .map((organ) => ({
        subject: organ,
        organs: [organ, 'spleen'],
        question: `What is the mean attenuation of the ${organ} divided by that of the spleen?`,
        solve(probe) {
          const found = againstSpleen(probe, organ);
          return found && amount(found.ratio, 2, found.said, 0.13 * Math.max(1, found.ratio));
        },
      })),

  'fatty liver': unenhanced(
    'liver',
    'is the liver not fatty, mildly fatty, or moderately to severely fatty?',
    (probe) => {
      const rule = probe.rule('fatty liver');
      const [moderateHu, mildRatio] = [rule('fattyLiverModerateHu'), rule('fattyLiverRatio')];
      const liver = againstSpleen(probe, 'liver');
      return (
        liver &&
        oneOf(
          ['Moderately to severely fatty', 'Mildly fatty', 'Not fatty'],
          [liver.hu < moderateHu, liver.ratio < mildRatio],
          `${liver.said} A liver is fatty below a ratio of ${mildRatio}, and at least moderately so below ${moderateHu} HU.`,
        )
      );
    },
  ),

  'hepatic steatosis grading': unenhanced(
    'liver',
    'what is the grade of hepatic steatosis, from 0 to 3?',
    (probe, threshold) => {
      const rule = probe.rule('hepatic steatosis grading');
      const huLimits = (['steatosisMildHu', 'steatosisModerateHu', 'steatosisSevereHu'] as const).map(rule);
      const ratioLimits = (
        ['fattyLiverRatio', 'steatosisModerateRatio', 'steatosisSevereRatio'] as const
      ).map(rule);
      const liver = againstSpleen(probe, 'liver');
      if (!liver) return null;
      const byHu = huLimits.filter((limit) => liver.hu < limit).length;
      const byRatio = ratioLimits.filter((limit) => liver.ratio < limit).length;
      // These bands would give a grade to a liver that the rule for fatty liver calls normal.
      if (byHu > 0 && byRatio === 0 && liver.hu >= threshold('fattyLiverModerateHu')) return null;
      return oneOf(
        ['Grade 0 (none)', 'Grade 1 (mild)', 'Grade 2 (moderate)', 'Grade 3 (severe)'],
        Math.max(byHu, byRatio),
        `${liver.said} That is grade ${byHu} by attenuation and grade ${byRatio} by ratio, and the worse counts.`,
      );
    },
  ),

  'pancreatic steatosis': unenhanced('pancreas', 'is there pancreatic steatosis?', (probe) => {
    const limit = probe.rule('pancreatic steatosis')('fattyPancreasRatio');
    const pancreas = againstSpleen(probe, 'pancreas');
    return pancreas && yesOrNo(pancreas.ratio < limit, `${pancreas.said} Steatosis begins below ${limit}.`);
  }),
} satisfies Programs;
