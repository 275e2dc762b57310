import { spokenName } from '@/lib/domain/masks/names';
import { HOSTS } from '../tools/targets';
import { amount, capitalised, count, exact, largerOf, oneOf, pairsOf, SAME, shown, yesOrNo } from './program';
import type { Asking, Programs } from './program';
import {
  about,
  areUncut,
  families,
  familyOf,
  isWhole,
  mainFamilies,
  mainFamily,
  type Family,
} from './subjects';

const isMeasurable = (family: Family): boolean => family.lesions.length > 0 && areUncut(family);
const SIDES = ['left', 'right'] as const;

export const LESION_BURDEN = {
  'lesion counting': ({ measured }) =>
    families(measured).map((family) => ({
      ...about(family),
      question: `How many separate ${family.noun}s does this scan show?`,
      solve(probe) {
        const found = probe.number(family.target, 'lesion_count');
        return count(found, `Connected pieces in the masks: ${found}.`);
      },
    })),

  'lesion volume measurement': ({ measured }) =>
    families(measured)
      .filter(isMeasurable)
      .map((family) => ({
        ...about(family),
        question: `What is the total volume of all ${family.noun}s, in cm³?`,
        solve(probe) {
          const volume = probe.number(family.target, 'volume_cm3');
          return amount(volume, 2, `Together they measure ${volume} cm³.`);
        },
      })),

  'tumor burden percentage': ({ measured }) =>
    mainFamilies(measured).flatMap(({ label, site, lesion }) =>
      HOSTS[site].flatMap((organ, place): Asking[] => {
        const family = familyOf(measured, label, site === 'kidney' ? SIDES[place] : null);
        if (site === 'colon' || !isWhole(measured, organ) || !isMeasurable(family)) return [];
        return [
          {
            ...about(family),
            question: `What percentage of the volume of the ${spokenName(organ)} is taken up by ${lesion}s?`,
            solve(probe) {
              const [part, whole] = [family.target, organ].map((target) =>
                probe.number(target, 'volume_cm3'),
              );
              return amount((100 * part) / whole, 2, `${part} cm³ of ${whole} cm³.`, 'ratio', [0, 100]);
            },
          },
        ];
      }),
    ),

  'lesion outlier': ({ measured, threshold }) =>
    mainFamilies(measured)
      .filter((family) => family.lesions.length >= 3 && areUncut(family))
      .map((family) => {
        const times = threshold('outlierTimes');
        return {
          ...about(family),
          question: `Does the largest ${family.noun} have at least ${times} times the volume of the second largest?`,
          solve(probe) {
            const [first, second] = probe.measure(family.target, 'lesion_volumes_cm3').value as number[];
            return yesOrNo(
              exact(first / second) >= times,
              `They measure ${first} and ${second} cm³, a ratio of ${shown(first / second)}.`,
            );
          },
        };
      }),

  'bilateral kidney asymmetry': ({ measured, threshold }) => {
    const family = mainFamily(measured, 'kidney');
    // Part of a kidney that is cut or missing could hold lesions that the scan does not show.
    const isPartial = HOSTS.kidney.some((organ) => organ in measured.anatomy && !isWhole(measured, organ));
    if (!family || !isMeasurable(family) || isPartial) return [];
    const times = threshold('asymmetryTimes');
    return [
      {
        ...about(family),
        question: `Which kidney has the greater total volume of ${family.lesion}s, or are they about the same (neither has ${times} times the other's)?`,
        solve(probe) {
          const [left, right] = SIDES.map((side) => probe.number(`${family.label}_${side}`, 'volume_cm3'));
          return oneOf(
            ['Left kidney', 'Right kidney', SAME],
            [left > right && exact(left / right) >= times, right > left && exact(right / left) >= times],
            `The left has ${left} cm³ and the right ${right} cm³.`,
          );
        },
      },
    ];
  },

  'multi-organ lesion burden comparison': ({ measured, threshold }) =>
    pairsOf(mainFamilies(measured).filter(isMeasurable)).map((pair) => {
      const same = threshold('sameVolumePercent');
      return {
        subject: pair.map(({ subject }) => subject).join(),
        organs: pair.map(({ site }) => site),
        lesion: 'lesion',
        question: `Which have the greater total volume, the ${pair[0].noun}s or the ${pair[1].noun}s, or are they about the same (within ${same}%)?`,
        solve(probe) {
          const [a, b] = pair.map(({ target }) => probe.number(target, 'volume_cm3'));
          const among = [...pair.map(({ noun }) => capitalised(`${noun}s`)), SAME];
          return oneOf(
            among,
            largerOf(a, b, same),
            `The ${pair[0].noun}s measure ${a} cm³ and the ${pair[1].noun}s ${b} cm³.`,
          );
        },
      };
    }),
} satisfies Programs;
