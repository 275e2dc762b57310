// What an answer rests on, read off its trace.
import type { Vec3 } from '@/lib/domain/imaging/vector';
import { TIMEPOINTS, type Timepoint } from '@/lib/domain/imaging/volume';
import {
  LESION_LABELS,
  LESION_SITES,
  ORGANS,
  PARTS_OF,
  spokenName,
  VESSELS,
  type LesionSite,
} from '@/lib/domain/masks/names';
import type { TumorEvidence } from '../question';
import { rounded } from '../tools/measures';
import { HOSTS, labelsAt, targetNamed, type Target } from '../tools/targets';
import type { ToolScene } from '../tools/tools';
import type { ToolStep } from '../tools/trace';
import { capitalised } from './program';

const MOST_LESIONS_SHOWN = 10;

interface Look {
  target: Target;
  timepoint: Timepoint;
  /** Empty where it was only segmented. */
  types: string[];
}

function looksOf(scene: ToolScene, trace: ToolStep[]): Look[] {
  const looks = new Map<string, Look>();
  for (const { arguments: given } of trace) {
    const type: string | undefined = given.measurement_type;
    const dates = TIMEPOINTS.filter(
      (date) => type === 'lesion_change' || date === (given.scan ?? scene.timepoint),
    );
    for (const timepoint of dates) {
      const measured = scene.measurements[timepoint];
      const target = measured && given.target && targetNamed(measured, given.target);
      if (!target) continue;
      const key = `${timepoint} ${target.name}`;
      looks.set(key, {
        target,
        timepoint,
        types: [...(looks.get(key)?.types ?? []), ...(type ? [type] : [])],
      });
    }
  }
  return [...looks.values()];
}

const partsAt = (site: LesionSite): string[] => HOSTS[site].flatMap((host) => PARTS_OF[host] ?? []);

function labelsOf({ target, types }: Look): string[] {
  if (target.kind === 'regions') {
    // An organ's volume takes in its lesions, and its attenuation leaves them out.
    const site = LESION_SITES.find((each) => HOSTS[each].some((host) => host === target.name));
    // One without a label of its own is put together from its parts.
    return [target.name, ...(site ? [...labelsAt(site), ...partsAt(site)] : [])];
  }
  const { site } = LESION_LABELS[target.label];
  const uses = (word: string): boolean => types.some((type) => type.endsWith(word));
  return [
    ...labelsAt(site),
    ...(site === 'kidney' ? HOSTS.kidney : []),
    ...(uses('location') ? partsAt(site) : []),
    ...(uses('neighbors') ? [...ORGANS, ...LESION_SITES.flatMap(partsAt)] : []),
    ...(uses('vessel_contact') ? VESSELS : []),
  ];
}

const toTenths = (point: Vec3): Vec3 => [rounded(point[0], 1), rounded(point[1], 1), rounded(point[2], 1)];

function evidenceOf({ target, timepoint, types }: Look): TumorEvidence[] {
  const at = (label: string, pointMm: Vec3): TumorEvidence => ({
    label: capitalised(label),
    timepoint,
    pointMm: toTenths(pointMm),
  });
  const name = spokenName(target.name);
  if (target.kind === 'regions') return target.regions.map(({ centroidMm }) => at(name, centroidMm));
  const { lesions } = target;
  if (types.length === 0 || !types.every((type) => type.startsWith('largest')))
    return lesions
      .slice(0, MOST_LESIONS_SHOWN)
      .map(({ centroidMm }, place) => at(`${name} ${place + 1}`, centroidMm));
  const [{ centroidMm, axialDiameter, vesselContacts }] = lesions;
  const [from, to] = axialDiameter.endsMm;
  const middle: Vec3 = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2, (from[2] + to[2]) / 2];
  return [
    types.includes('largest_lesion_diameter_cm')
      ? { ...at(`largest ${name}`, middle), endsMm: [toTenths(from), toTenths(to)] }
      : at(`largest ${name}`, centroidMm),
    ...(types.includes('largest_lesion_vessel_contact') ? vesselContacts : []).map((contact) =>
      at(`contact with the ${spokenName(contact.name)}`, contact.atMm),
    ),
  ];
}

export function groundsOf(
  scene: ToolScene,
  trace: ToolStep[],
): { labels: string[]; evidence: TumorEvidence[] } {
  const looks = looksOf(scene, trace);
  return { labels: [...new Set(looks.flatMap(labelsOf))].sort(), evidence: looks.flatMap(evidenceOf) };
}
