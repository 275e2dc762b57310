import type { Measurements } from '@/lib/domain/masks/measurements';
import { spokenName } from '@/lib/domain/masks/names';
import { placeOf, sum } from '../tools/measures';
import { HOSTS } from '../tools/targets';
import { capitalised, count, exact, listed, oneOf, pairsOf } from './program';
import type { Asking, Facts, Programs } from './program';
import { about, hasLargest, mainFamilies, partsOf, theLargest, type Family } from './subjects';

/** The segments, parts or sides of a site. None unless each of its lesions lies in one. */
function placesOf(measured: Measurements, { site, lesions }: Family): string[] {
  if (site === 'colon' || !lesions.every(placeOf)) return [];
  return site === 'kidney'
    ? HOSTS.kidney.filter((organ) => measured.anatomy[organ] !== null)
    : partsOf(measured, site);
}

function placed({ measured }: Facts, least: number): { family: Family; places: string[] }[] {
  return mainFamilies(measured)
    .map((family) => ({ family, places: placesOf(measured, family) }))
    .filter(({ family, places }) => family.lesions.length >= least && places.length > 1);
}

const inLiver = (facts: Facts, least: number): ReturnType<typeof placed> =>
  placed(facts, least).filter(({ family }) => family.site === 'liver');

const lastWord = (place: string): string => place.slice(place.lastIndexOf('_') + 1);

/** "Segments 7 and 8", "Head and body", "Left kidney". */
function named(places: string[]): string {
  if (places[0].startsWith('liver'))
    return `Segment${places.length > 1 ? 's' : ''} ${listed(places.map(lastWord))}`;
  return capitalised(listed(places.map(places[0].startsWith('kidney') ? spokenName : lastWord)));
}

const within = (place: string): string =>
  place.startsWith('liver')
    ? spokenName(place)
    : `the ${spokenName(place).replace('pancreas', 'pancreatic')}`;

/** Segments that share a border, for wrong options that a lesion could have. */
const BORDERING = [
  '12',
  '14',
  '17',
  '18',
  '23',
  '24',
  '34',
  '45',
  '48',
  '56',
  '58',
  '67',
  '78',
  '234',
  '458',
  '478',
  '567',
  '568',
  '578',
  '678',
];

function otherLocations(places: string[], found: string[]): string[][] {
  if (!places[0].startsWith('liver')) {
    const joined = places[0].startsWith('pancreas')
      ? places.slice(1).map((place, before) => [places[before], place])
      : [];
    return [...places.map((place) => [place]), ...joined];
  }
  const groups = BORDERING.map((digits) => [...digits].map((digit) => `liver_segment_${digit}`));
  const all = [...places.map((place) => [place]), ...groups].filter((group) =>
    group.every((place) => places.includes(place)),
  );
  // As many segments as the answer has, so that their number does not give it away.
  const alike = all.filter((group) => group.length === Math.min(found.length, 3));
  return alike.length >= 4 ? alike : all;
}

const WHERE = {
  liver: 'In which Couinaud segment or segments',
  pancreas: 'In which part or parts of the pancreas',
  kidney: 'In which kidney',
  colon: 'Where',
};
const COUNTED_ONCE = 'Count each where most of it lies.';

export const LESION_PLACE = {
  'largest lesion location': (facts) =>
    placed(facts, 1)
      .filter(({ family }) => hasLargest(family))
      .map(({ family, places }) => {
        const least = family.site === 'kidney' ? 0 : facts.threshold('locationPercent');
        return {
          ...about(family),
          question: `${WHERE[family.site]} does ${theLargest(family)} lie?${family.site === 'kidney' ? '' : ` Name each that holds over ${least}% of it.`}`,
          solve(probe) {
            const shares = probe.byName(family.target, 'largest_lesion_location');
            const found = places.filter((place) => shares[place] > least);
            if (found.length === 0) return null;
            const said = Object.entries(shares).map(([place, share]) => `${share}% in ${within(place)}`);
            const among = new Set([found, ...otherLocations(places, found)].map(named));
            return oneOf([...among], 0, `It lies ${listed(said)}.`);
          },
        };
      }),

  'lesion count by location': (facts) =>
    placed(facts, 1).flatMap(({ family, places }) => {
      // At most one place without a lesion, or the answer would mostly be zero.
      const held = places.filter((place) => family.lesions.some((lesion) => placeOf(lesion) === place));
      const empty = places.filter((place) => !held.includes(place));
      const spare = empty.at(family.lesions[0].voxelCount % Math.max(1, empty.length));
      return places
        .filter((place) => held.includes(place) || place === spare)
        .map((place): Asking => ({
          ...about(family),
          subject: `${family.subject},${place}`,
          organs: family.site === 'kidney' ? [place] : family.organs,
          question: `How many ${family.lesion}s lie in ${within(place)}?${family.site === 'kidney' ? '' : ` ${COUNTED_ONCE}`}`,
          solve(probe) {
            const counts = probe.byName(family.target, 'lesion_count_by_location');
            return count(counts[place], `It holds ${counts[place]} of the ${sum(Object.values(counts))}.`);
          },
        }));
    }),

  'inter-segment comparison': (facts) =>
    inLiver(facts, 1).flatMap(({ family, places }) =>
      pairsOf(places)
        .filter((pair) => family.lesions.some((lesion) => pair.includes(placeOf(lesion) ?? '')))
        .map((pair): Asking => ({
          ...about(family),
          subject: `${family.subject},${pair.join()}`,
          question: `Does ${within(pair[0])} or segment ${lastWord(pair[1])} hold more ${family.lesion}s, or do they hold the same number? ${COUNTED_ONCE}`,
          solve(probe) {
            const counts = probe.byName(family.target, 'lesion_count_by_location');
            const [a, b] = pair.map((place) => counts[place]);
            const among = [...pair.map((place) => named([place])), 'The same number'];
            return oneOf(
              among,
              [a > b, b > a],
              `${among[0]} holds ${a} and ${among[1].toLowerCase()} holds ${b}.`,
            );
          },
        })),
    ),

  'liver lesion clustering': (facts) =>
    inLiver(facts, 3).map(({ family }) => {
      const [high, some] = [facts.threshold('clusteredPercent'), facts.threshold('somewhatClusteredPercent')];
      return {
        ...about(family),
        question: `Are the ${family.noun}s highly clustered (over ${high}% of them in one segment), somewhat clustered (at least ${some}% in two), or widely distributed?`,
        solve(probe) {
          const counts = Object.values(probe.byName(family.target, 'lesion_count_by_location')).sort(
            (a, b) => b - a,
          );
          const percent = (segments: number): number =>
            exact((100 * sum(counts.slice(0, segments))) / sum(counts));
          return oneOf(
            ['Highly clustered', 'Somewhat clustered', 'Widely distributed'],
            [percent(1) > high, percent(2) >= some],
            `Of ${sum(counts)}, the fullest segment holds ${counts[0]} and the next ${counts[1]}.`,
          );
        },
      };
    }),
} satisfies Programs;
