import { ORGANS, spokenName, type LesionSite, type Organ } from '@/lib/domain/masks/names';
import type { Probe } from './probe';
import { amount, capitalised, exact, listed, oneOf, shown } from './program';
import type { Asking, Facts, Programs } from './program';
import { about, families, hasLargest, mainFamilies, theLargest, type Family } from './subjects';

const withLargest = ({ measured }: Facts): Family[] => mainFamilies(measured).filter(hasLargest);

/** The colon's mask is mostly gas and faeces, so it is nothing to compare with. */
const inTissue = (facts: Facts): Family[] =>
  withLargest(facts).filter(
    ({ site, lesions }) => site !== 'colon' && facts.measured.anatomy[lesions[0].host]?.tissueHu,
  );

function againstOrgan(probe: Probe, { target }: Family): { difference: number; sd: number; said: string } {
  const lesion = probe.measure(target, 'largest_lesion_mean_hu');
  const host = String(lesion.organ);
  const organ = probe.measure(host, 'mean_hu');
  return {
    difference: Math.round(10 * (Number(lesion.value) - Number(organ.value))) / 10,
    sd: Number(organ.sd),
    said: `It has ${lesion.value} HU and the rest of the ${spokenName(host)} ${organ.value} HU.`,
  };
}

/** The likeliest first. They are offered beside the one that a lesion does touch. */
const NEIGHBOURS: Record<LesionSite, Organ[]> = {
  liver: [
    'gall_bladder',
    'stomach',
    'kidney_right',
    'colon',
    'duodenum',
    'adrenal_gland_right',
    'pancreas',
    'spleen',
  ],
  kidney: ['liver', 'spleen', 'colon', 'pancreas', 'duodenum', 'intestine', 'stomach'],
  pancreas: ['duodenum', 'stomach', 'spleen', 'liver', 'colon', 'kidney_left', 'intestine'],
  colon: [
    'intestine',
    'liver',
    'spleen',
    'stomach',
    'duodenum',
    'kidney_left',
    'kidney_right',
    'bladder',
    'pancreas',
  ],
};
const NONE = 'None of them';

function adjacentOrgan({ measured }: Facts, family: Family): Asking[] {
  const touched = family.lesions[0].neighbours.map(({ name }) => name);
  const present = NEIGHBOURS[family.site].filter((organ) => measured.anatomy[organ]);
  const [widest] = touched.filter((name) => ORGANS.some((organ) => organ === name));
  const others = present.filter((organ) => !touched.includes(organ));
  const offered = [...(widest ? [widest] : []), ...others]
    .slice(0, 3)
    .sort((a, b) => (spokenName(a) < spokenName(b) ? -1 : 1));
  if (offered.length === 0) return [];
  const names = offered.map(spokenName);
  return [
    {
      ...about(family),
      question: `Which of these does ${theLargest(family)} touch: the ${listed([names.join(', the '), 'none of them'], 'or')}?`,
      solve(probe) {
        const areas = probe.byName(family.target, 'largest_lesion_neighbors');
        const found = offered.find((organ) => areas[organ] > 0);
        return oneOf(
          [...names.map(capitalised), NONE],
          offered.map((organ) => organ === found),
          found
            ? `It touches the ${spokenName(found)} over ${Math.ceil(areas[found])} mm².`
            : 'Its mask touches none of theirs.',
        );
      },
    },
  ];
}

export const LARGEST_LESION = {
  'largest lesion diameter': ({ measured }) =>
    families(measured)
      .filter(hasLargest)
      .map((family) => ({
        ...about(family),
        question: `What is the longest axial diameter of ${theLargest(family)}, in cm?`,
        solve(probe) {
          const diameter = probe.number(family.target, 'largest_lesion_diameter_cm');
          return amount(diameter, 1, `The one of greatest volume measures ${diameter} cm.`);
        },
      })),

  'largest lesion slice': (facts) =>
    withLargest(facts).map((family) => ({
      ...about(family),
      question: `At what percentage of the scan's length, from 0 at the most caudal slice to 100 at the most cranial, does ${theLargest(family)} have its greatest axial area?`,
      solve(probe) {
        const percent = probe.number(family.target, 'largest_lesion_slice_percent');
        return amount(percent, 1, `That slice lies ${percent}% of the way up.`, 14, [0, 100]);
      },
    })),

  'largest lesion attenuation': (facts) =>
    inTissue(facts).map((family) => ({
      ...about(family),
      question: `Compared with the organ around it, is ${theLargest(family)} hypoattenuating, isoattenuating or hyperattenuating?`,
      solve(probe) {
        const { difference, sd, said } = againstOrgan(probe, family);
        const band = exact(sd * probe.rule('lesion attenuation against its organ')('isoattenuatingSd'));
        return oneOf(
          ['Hypoattenuating', 'Hyperattenuating', 'Isoattenuating'],
          [difference < -band, difference > band],
          `${said} Within ${shown(band)} HU it would be isoattenuating.`,
        );
      },
    })),

  'tumor organ HU difference': (facts) =>
    inTissue(facts).map((family) => ({
      ...about(family),
      question: `What is the mean attenuation of ${theLargest(family)} minus that of the organ around it, in HU?`,
      solve(probe) {
        const { difference, said } = againstOrgan(probe, family);
        return amount(difference, 1, said, Math.max(10, 0.2 * Math.abs(difference)));
      },
    })),

  'adjacent organ': (facts) => withLargest(facts).flatMap((family) => adjacentOrgan(facts, family)),
} satisfies Programs;
