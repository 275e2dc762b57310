import type { ReactNode } from 'react';
import { LESION_COLOURS } from '@/lib/domain/masks/appearance';
import type { LesionMatch, MeasuredLesion, Region } from '@/lib/domain/masks/measurements';
import { spokenName } from '@/lib/domain/masks/names';
import type { Timepoint } from '@/lib/domain/imaging/volume';
import { Badge } from '../ui/notice';
import { Swatch } from './swatch';

export const volumeText = ({ volumeCm3 }: Region): string =>
  volumeCm3.toFixed(volumeCm3 < 1 ? 2 : volumeCm3 < 100 ? 1 : 0);

/** A part that holds less of a lesion is not named. */
const LEAST_SHARE = 0.1;

function changeText({ status, baseline, followup }: LesionMatch, timepoint: Timepoint): string {
  if (status === 'not-assessable') return 'Not assessable on the other date';
  if (status !== 'matched') return status === 'new' ? 'New' : 'Resolved';
  return timepoint === 'baseline'
    ? `Follow-up lesion ${followup.join(', ')}`
    : `Baseline lesion ${baseline.join(', ')}`;
}

interface LesionListProps {
  lesions: MeasuredLesion[];
  timepoint: Timepoint;
  matches: LesionMatch[] | null;
  onShow(region: Region): void;
}

export function LesionList({ lesions, timepoint, matches, onShow }: LesionListProps): ReactNode {
  return (
    <ul aria-label="Lesions" className="grid gap-1">
      {lesions.map((lesion) => {
        const { number, type, host, parts, axialDiameter, hu, neighbours, vesselContacts, cutByEdge } =
          lesion;
        const place = parts.filter(({ share }) => share > LEAST_SHARE).map(({ name }) => spokenName(name));
        const touched = [
          ...vesselContacts.map(({ name, angleDeg }) => `${spokenName(name)} (${angleDeg}°)`),
          ...neighbours
            .filter(({ name }) => !vesselContacts.some((contact) => contact.name === name))
            .map(({ name }) => spokenName(name)),
        ];
        const match = matches?.find((each) => each[timepoint].includes(number));
        return (
          <li key={number}>
            <button
              type="button"
              className="border-line hover:border-edge grid w-full gap-0.5 rounded-md border px-2 py-1.5 text-left text-xs"
              onClick={() => onShow(lesion)}
            >
              <span className="flex items-center gap-1.5">
                <Swatch colour={LESION_COLOURS[type]} />
                <b className="flex-1 font-semibold">
                  {number}. {spokenName(type)} in{' '}
                  {place.join(' and ').replaceAll(' and liver segment', ' and') || spokenName(host)}
                </b>
                {match && <Badge warn={match.status === 'new'}>{changeText(match, timepoint)}</Badge>}
              </span>
              <span className="tabular-nums">
                {axialDiameter.lengthMm.toFixed(1)} mm · {volumeText(lesion)} cm³
                {hu && ` · ${hu.meanHu.toFixed(0)} HU`}
                {cutByEdge && <span className="text-warn"> · cut by the scan’s edge</span>}
              </span>
              {touched.length > 0 && <span className="text-quiet">Touches {touched.join(', ')}</span>}
            </button>
          </li>
        );
      })}
    </ul>
  );
}
