import type { Measurements } from '@/lib/domain/masks/measurements';
import { spokenName, type Vessel } from '@/lib/domain/masks/names';
import { isDeclared } from '../tools/targets';
import { listed, oneOf, yesOrNo, type Asking, type Program, type Programs } from './program';
import { about, familyOf, hasLargest, theLargest, type Family } from './subjects';

const ARTERIES: Vessel[] = ['celiac_trunk', 'superior_mesenteric_artery', 'common_hepatic_artery'];
/** AbdomenAtlas draws the portal and mesenteric veins as one. */
const VEINS: Vessel[] = ['superior_mesenteric_vein', 'portal_vein_and_splenic_vein', 'veins'];

const seesArteries = ({ anatomy }: Measurements): boolean =>
  Boolean(anatomy.celiac_trunk && anatomy.superior_mesenteric_artery);

/** The tumours, or where no lesion has a type, the lesions. Cysts are not staged. */
function solidLesions(measured: Measurements): Family[] {
  const tumors = familyOf(measured, 'pancreatic_tumor');
  const all = familyOf(measured, 'pancreatic_lesion');
  const family = tumors.lesions.length > 0 ? tumors : all;
  return hasLargest(family) && family.lesions[0].type !== 'cyst' ? [family] : [];
}

const asTumor = (family: Family): string =>
  family.lesion === 'tumor' ? theLargest(family) : `${theLargest(family)}, taken as a tumor`;

const widest = (angles: Record<string, number>, vessels: Vessel[]): number =>
  Math.max(0, ...vessels.map((vessel) => angles[vessel] ?? 0));

function contacts(angles: Record<string, number>, vessels: Vessel[]): string {
  const touched = vessels
    .filter((vessel) => angles[vessel] > 0)
    .map((vessel) => `${angles[vessel]}° of the ${spokenName(vessel)}`);
  return `It touches ${listed(touched) || 'none of the vessels that count'}.`;
}

const ofCyst =
  (question: (cyst: string) => string, solve: Asking['solve']): Program =>
  ({ measured }) => {
    const family = familyOf(measured, 'pancreatic_cyst');
    return hasLargest(family) ? [{ ...about(family), question: question(theLargest(family)), solve }] : [];
  };

const STAGES = ['T1', 'T2', 'T3', 'T4'];

export const PANCREATIC_LESION = {
  // The type is the label's, which no measurement can give.
  'PDAC vs PNET classification': ({ measured }) => {
    const [pdac, pnet] = (['pancreatic_pdac', 'pancreatic_pnet'] as const).map((label) =>
      familyOf(measured, label),
    );
    const typed = [pdac, pnet].filter(({ lesions }) => lesions.length > 0);
    if (typed.length !== 1 || typed[0].lesions.length < familyOf(measured, 'pancreatic_tumor').lesions.length)
      return [];
    const tried = [pdac, pnet].filter(({ label }) => isDeclared(measured, label)).map(({ target }) => target);
    return [
      {
        ...about(typed[0]),
        subject: 'pancreatic_tumor',
        question: 'Is the pancreatic tumor a ductal adenocarcinoma (PDAC) or a neuroendocrine tumor (PNET)?',
        solve(probe) {
          probe.rule('PDAC and PNET');
          const found = tried.find((target) => probe.finds(target));
          if (!found) return null;
          const said = `Its mask is labelled ${spokenName(found)}, and has ${probe.number(found, 'mean_hu')} HU.`;
          return oneOf(
            ['PDAC (ductal adenocarcinoma)', 'PNET (neuroendocrine tumor)'],
            [found === pdac.target],
            said,
          );
        },
      },
    ];
  },

  'pancreatic tumor staging': ({ measured }) =>
    solidLesions(measured).map((family) => {
      // Without the arteries' masks T4 can be neither told nor ruled out.
      const bySize = !seesArteries(measured);
      return {
        ...about(family),
        question: `${bySize ? 'By size alone, what' : 'What'} is the AJCC T category of ${asTumor(family)}?`,
        solve(probe) {
          const rule = probe.rule('pancreatic tumor T staging');
          const sizeCm = probe.number(family.target, 'largest_lesion_diameter_3d_cm');
          const place = [rule('t2Cm'), rule('t3Cm')].filter((limit) => sizeCm > limit).length;
          const said = `Its greatest dimension is ${sizeCm} cm.`;
          if (bySize) return oneOf(STAGES.slice(0, 3), place, said);
          const angles = probe.byName(family.target, 'largest_lesion_vessel_contact');
          const angle = widest(angles, ARTERIES);
          const isT4 = angle >= rule('t4ContactDeg') && angle > 0;
          return oneOf(STAGES, isT4 ? 3 : place, `${said} ${contacts(angles, ARTERIES)}`);
        },
      };
    }),

  'pancreatic lesion resectability': ({ measured }) =>
    solidLesions(measured).map((family) => ({
      ...about(family),
      question: `By its contact with vessels, is ${asTumor(family)}${family.lesion === 'tumor' ? '' : ','} resectable, borderline resectable or unresectable?`,
      solve(probe) {
        const encased = probe.rule('pancreatic tumor resectability')('encasementDeg');
        const angles = probe.byName(family.target, 'largest_lesion_vessel_contact');
        const [artery, vein] = [widest(angles, ARTERIES), widest(angles, VEINS)];
        const among = ['Unresectable', 'Borderline resectable', 'Resectable'];
        const place = [artery > encased, artery > 0 || vein > encased, true].indexOf(true);
        // A vessel without a mask could make the answer worse, unless it is the worst already.
        const hasArteries = ARTERIES.slice(0, 2).every((vessel) => vessel in angles);
        const isKnown = [true, hasArteries, hasArteries && VEINS.some((vessel) => vessel in angles)][place];
        return isKnown ? oneOf(among, place, contacts(angles, [...ARTERIES, ...VEINS])) : null;
      },
    })),

  'pancreatic cyst resectability': ofCyst(
    (cyst) => `Does ${cyst} meet the size criterion for resection?`,
    (probe) => {
      const rule = probe.rule('pancreatic cyst resection');
      const [limitCm3, limitCm] = [rule('cystResectionCm3'), rule('cystResectionCm')];
      const volume = probe.number('pancreatic_cyst', 'largest_lesion_volume_cm3');
      const diameter = probe.number('pancreatic_cyst', 'largest_lesion_diameter_cm');
      const said = `It measures ${volume} cm³ and ${diameter} cm. Over ${limitCm3} cm³ or ${limitCm} cm meets the criterion.`;
      return yesOrNo(volume > limitCm3 || diameter > limitCm, said);
    },
  ),

  'pseudocyst determination': ofCyst(
    (cyst) => `Does the attenuation of ${cyst} favor a pseudocyst over a mucinous cyst?`,
    (probe) => {
      const limit = probe.rule('pseudocyst or mucinous cyst')('pseudocystHu');
      const hu = probe.number('pancreatic_cyst', 'largest_lesion_mean_hu');
      return yesOrNo(hu > limit, `It has ${hu} HU, and over ${limit} HU favors a pseudocyst.`);
    },
  ),
} satisfies Programs;
